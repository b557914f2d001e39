// The page around the engine: it checks the browser, gathers the level, starts the engine and shows its buttons.
// Nothing here simulates or draws. bridge.js calls the members of `page`.
'use strict';

const find = selector => document.querySelector(selector);

const page = {
  payload: null,
  received: 0,
  engine: null,
  shown: '',
  recordButton: find('[data-action=record]'),

  // `done` is from 0 to 1. The page's own download is the first part of the bar.
  downloadShare: 0.3,
  progress(stage, done) {
    if (document.body.dataset.state === 'failed') return;
    find('#message').textContent = stage;
    find('progress').value = done;
  },

  fail(message) {
    if (document.body.dataset.state === 'failed') return; // The first cause is the useful one.
    document.body.dataset.state = 'failed';
    find('#message').textContent = message;
    document.exitPointerLock?.();
  },

  show({ recording, watching, audit, panels }) {
    document.body.dataset.state ??= 'playing';
    const state = [recording, watching, audit, panels].join();
    if (state === page.shown) return; // It is called for every frame.
    page.shown = state;
    for (const [name, on] of Object.entries({ recording, watching, audit, 'in-panels': panels }))
      document.body.classList.toggle(name, on);
    page.recordButton.textContent = recording ? 'Stop and save' : 'Record';
  },

  download(name, bytes) {
    const link = Object.assign(document.createElement('a'), { download: name });
    link.href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
    link.click();
  },

  // Storage may be forbidden, as in a private window. Preferences then last until the page is closed.
  stored(text) {
    try {
      if (text !== undefined) localStorage.setItem('amble-preferences', text);
      return localStorage.getItem('amble-preferences') ?? '';
    } catch {
      return '';
    }
  },
};

function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  return bytes;
}

function unzipped(selector) {
  return new Response(new Blob([bytesOf(find(selector).textContent)]).stream().pipeThrough(new DecompressionStream('gzip')));
}

// `amble export` writes a call of this for each piece of the level.
function part(size, base64) {
  const bytes = bytesOf(base64);
  (page.payload ??= new Uint8Array(size)).set(bytes, page.received);
  page.received += bytes.length;
  page.progress('Loading', page.downloadShare * page.received / size);
  document.currentScript.remove();
}

const tooOld = 'This browser is too old to run the page. It needs Chrome or Edge 104, Firefox 113, Safari 16.4, or later.';

function checkBrowser() {
  if (!window.WebAssembly?.Exception || !window.DecompressionStream) return page.fail(tooOld);
  const context = document.createElement('canvas').getContext('webgl2');
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  if (!context)
    page.fail('This page needs WebGL 2, which this browser lacks or has turned off.\n' +
              'Turn on hardware acceleration in its settings, or try a current Chrome, Edge, Firefox or Safari.');
}

function connectButtons() {
  for (const button of document.querySelectorAll('[data-action]'))
    button.addEventListener('click', () => page.engine.act(button.dataset.action));
  // A button that kept the focus would be pressed again by the key for jumping.
  find('#tools').addEventListener('mousedown', event => event.preventDefault());
  find('[data-action=fullscreen]').hidden = !document.fullscreenEnabled;
  find('#about').addEventListener('click', async () => {
    const made = `Made with ${find('meta[name=generator]').content}. The level belongs to its makers.\n\n`;
    find('#notices pre').textContent = made + await unzipped('#licences').text();
    find('#notices').showModal();
  });
  document.addEventListener('pointerlockchange', () => document.body.classList.toggle('locked', !!document.pointerLockElement));
  addEventListener('beforeunload', event => document.body.classList.contains('recording') && event.preventDefault());
}

async function start() {
  if (!window.startAmble || (page.payload && page.received !== page.payload.length))
    return page.fail('This page is cut short; ask for it to be sent again.');
  if (!page.payload) return page.fail('This page holds no level. Make one that does with: amble export LEVEL -o level.html');
  if (document.body.dataset.state === 'failed') return;
  page.progress('Starting', page.downloadShare);
  const canvas = find('canvas');
  canvas.addEventListener('webglcontextlost', () => {
    page.engine?.stop();
    page.fail('The browser took the graphics away from this page, perhaps for lack of memory. Reload it.');
  });
  const wasmBinary = await unzipped('#engine').arrayBuffer().catch(() => null);
  if (!wasmBinary) return page.fail('This page is damaged; ask for it to be sent again.');
  if (!WebAssembly.validate(wasmBinary)) return page.fail(tooOld);
  connectButtons();
  await startAmble({ canvas, page, wasmBinary, printErr: console.log, onAbort: cause => page.fail(`amble stopped: ${cause}`) });
}

find('h1').textContent = document.title;
checkBrowser();
addEventListener('error', event => event.error && document.readyState !== 'loading' && page.fail(`amble stopped: ${event.message}`));
addEventListener('DOMContentLoaded', () => start().catch(error => page.fail(`amble stopped: ${error.message}`)));
