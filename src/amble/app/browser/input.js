// The browser's side of window.cpp: the keyboard, the mouse, gamepads and touch, as an Emscripten library.
// Touch controls are the page's elements that have `data-stick` or `data-pad`, and act as a gamepad.
addToLibrary({
  $Input: {
    changes: [], // [name, is down], oldest first.
    down: new Set(),
    motion: [0, 0],
    wantsPointer: false,
    touch: { stick: [0, 0], held: new Set(), tapped: new Set() },

    // The buttons of a GLFWgamepadstate in order, each with its number in the browser's standard mapping.
    padButtons: { a: 0, b: 1, x: 2, y: 3, lb: 4, rb: 5, back: 8, start: 9, guide: 16, ls: 10, rs: 11,
                  up: 12, right: 15, down: 13, left: 14 },
    padTriggers: { lt: 6, rt: 7 },
    mouseButtons: ['mouse-left', 'mouse-middle', 'mouse-right', 'mouse-4', 'mouse-5'],
    oddKeys: { Quote: 'apostrophe', Equal: 'equals', NumpadDecimal: 'num-period', NumpadDivide: 'num-slash',
               NumpadMultiply: 'num-star', NumpadSubtract: 'num-minus', NumpadAdd: 'num-plus' },

    // From a KeyboardEvent's code, such as "KeyW" or "ShiftLeft", to amble's name: "w", "left-shift".
    keyName(code) {
      return Input.oddKeys[code] ?? code.replace(/^(Key|Digit|Arrow)/, '').replace(/^(.+)(Left|Right)$/, '$2$1')
        .replace('Numpad', 'Num').replace('Control', 'Ctrl').replace('Meta', 'Super')
        .replace(/([a-z])([A-Z0-9])/g, '$1-$2').toLowerCase();
    },

    set(name, isDown) {
      if (!name || Input.down.has(name) === isDown) return;
      Input.down[isDown ? 'add' : 'delete'](name);
      Input.changes.push([name, isDown]);
    },

    hasPointer: () => document.pointerLockElement === Module.canvas,

    lockPointer() {
      // Without a recent click the browser refuses, and the next click asks again.
      if (!Input.hasPointer()) Module.canvas.requestPointerLock?.()?.catch(() => {});
    },

    listenToKeys() {
      addEventListener('keydown', event => {
        if (event.ctrlKey || event.metaKey || ['F5', 'F11'].includes(event.code)) return; // The browser's own shortcuts.
        if (/^(F\d+|Tab)$/.test(event.code)) event.preventDefault();
        Input.set(Input.keyName(event.code), true);
      });
      addEventListener('keyup', event => Input.set(Input.keyName(event.code), false));
      addEventListener('blur', () => [...Input.down].forEach(name => Input.set(name, false)));
    },

    listenToMouse(canvas) {
      canvas.addEventListener('mousedown', event => Input.set(Input.mouseButtons[event.button], true));
      addEventListener('mouseup', event => Input.set(Input.mouseButtons[event.button], false));
      canvas.addEventListener('contextmenu', event => event.preventDefault());
      canvas.addEventListener('click', () => Input.wantsPointer && Input.lockPointer());
      canvas.addEventListener('wheel', event => {
        if (event.deltaY) for (const isDown of [true, false]) Input.set(event.deltaY < 0 ? 'wheel-up' : 'wheel-down', isDown);
      }, { passive: true });
      addEventListener('mousemove', event => {
        if (!Input.hasPointer()) return;
        Input.motion[0] += event.movementX;
        Input.motion[1] += event.movementY;
      });
      document.addEventListener('pointerlockchange', () => { Input.wantsPointer = Input.hasPointer(); });
    },

    // Calls `move` with each place of a finger that came down on `element`, and the place before; `end` as it lifts.
    followFingers(element, move, end = () => {}) {
      const places = new Map();
      const step = event => {
        const place = [event.clientX, event.clientY];
        move(place, places.get(event.pointerId) ?? place);
        places.set(event.pointerId, place);
      };
      element.addEventListener('pointerdown', event => event.pointerType !== 'mouse' && step(event));
      element.addEventListener('pointermove', event => places.has(event.pointerId) && step(event));
      for (const type of ['pointerup', 'pointercancel'])
        element.addEventListener(type, event => places.delete(event.pointerId) && end());
    },

    listenToTouch(canvas) {
      const countsAPixel = 3; // A swipe across a phone turns the view half way round.
      const { touch } = Input;
      Input.followFingers(canvas, (place, before) => {
        for (const axis of [0, 1]) Input.motion[axis] += countsAPixel * (place[axis] - before[axis]);
      });
      for (const button of document.querySelectorAll('[data-pad]')) {
        const name = button.dataset.pad;
        const hold = () => touch.held.has(name) || (touch.held.add(name), touch.tapped.add(name));
        Input.followFingers(button, hold, () => touch.held.delete(name));
      }
      for (const stick of document.querySelectorAll('[data-stick]')) {
        const tilt = (x, y) => {
          const sprintFrom = 1.4; // Radii: a thumb that is pushed well past the rim sprints.
          const size = Math.hypot(x, y);
          touch.held[size > sprintFrom ? 'add' : 'delete']('ls');
          touch.stick = [x, y].map(part => part / Math.max(size, 1));
          stick.style.setProperty('--x', touch.stick[0]);
          stick.style.setProperty('--y', touch.stick[1]);
        };
        Input.followFingers(stick, ([x, y]) => {
          const { left, top, width } = stick.getBoundingClientRect();
          tilt(2 * (x - left) / width - 1, 2 * (y - top) / width - 1);
        }, () => tilt(0, 0));
      }
    },

    gamepad() {
      try {
        return document.hasFocus() && navigator.getGamepads?.().find(pad => pad?.mapping === 'standard') || null;
      } catch {
        return null; // A page inside another may be forbidden gamepads.
      }
    },
  },

  amble_listen__deps: ['$Input'],
  amble_listen() {
    Input.listenToKeys();
    Input.listenToMouse(Module.canvas);
    Input.listenToTouch(Module.canvas);
  },

  amble_next_control__deps: ['$Input', '$stringToUTF8'],
  amble_next_control__sig: 'ipi',
  amble_next_control(name, size) {
    const change = Input.changes.shift();
    if (!change) return -1;
    stringToUTF8(change[0], name, size);
    return change[1] ? 1 : 0;
  },

  amble_take_motion__deps: ['$Input'],
  amble_take_motion__sig: 'vp',
  amble_take_motion(motion) {
    HEAPF64.set(Input.motion, motion / 8);
    Input.motion = [0, 0];
  },

  amble_read_gamepad__deps: ['$Input'],
  amble_read_gamepad__sig: 'vpp',
  amble_read_gamepad(buttons, axes) {
    const { touch } = Input;
    const pad = Input.gamepad();
    const amount = ([name, number]) => touch.held.has(name) || touch.tapped.has(name) ? 1 : pad?.buttons[number]?.value ?? 0;
    HEAPU8.set(Object.entries(Input.padButtons).map(button => amount(button) > 0.5), buttons);
    const sticks = [0, 1, 2, 3].map(axis => touch.stick[axis] || pad?.axes[axis] || 0);
    HEAPF32.set([...sticks, ...Object.entries(Input.padTriggers).map(trigger => 2 * amount(trigger) - 1)], axes / 4);
    touch.tapped.clear();
  },

  amble_lock_pointer__deps: ['$Input'],
  amble_lock_pointer(locked) {
    Input.wantsPointer = !!locked;
    if (!locked) document.exitPointerLock?.();
    else if (!matchMedia('(pointer: coarse)').matches || Input.down.has('mouse-left')) Input.lockPointer();
  },

  amble_has_pointer__deps: ['$Input'],
  amble_has_pointer: () => Input.hasPointer(),

  amble_toggle_fullscreen() {
    (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.())?.catch(() => {});
  },

  amble_page_size__sig: 'vp',
  amble_page_size(size) {
    HEAP32.set([Math.max(innerWidth, 1), Math.max(innerHeight, 1)], size / 4);
  },
});
