// What main.cpp asks of the page, as an Emscripten library. page.js has `Module.page`.
addToLibrary({
  page_connect__deps: ['$AL', '$stackSave', '$stackRestore', '$stringToUTF8OnStack', 'page_act', 'page_stop'],
  page_connect() {
    Module.page.engine = {
      act(name) {
        const stack = stackSave();
        _page_act(stringToUTF8OnStack(name));
        stackRestore(stack);
      },
      stop: _page_stop,
    };
    // Emscripten starts the sound at the first key or click. A phone allows that only as a finger lifts.
    addEventListener('touchend', () => AL.currentCtx?.audioCtx.resume(), true);
    // Frames stop in a hidden tab, but looping sounds would play on.
    document.addEventListener('visibilitychange', () => AL.currentCtx?.audioCtx[document.hidden ? 'suspend' : 'resume']());
  },

  page_payload_size: () => Module.page.payload.length,

  page_take_payload__sig: 'vp',
  page_take_payload(bytes) {
    HEAPU8.set(Module.page.payload, bytes);
    Module.page.payload = null;
  },

  page_is_touched: () => matchMedia('(pointer: coarse)').matches,
  page_pixel_ratio: () => devicePixelRatio,

  page_progress__sig: 'vpd',
  page_progress(stage, done) {
    const { page } = Module;
    page.progress(UTF8ToString(stage), page.downloadShare + (1 - page.downloadShare) * done);
  },

  page_show(recording, watching, audit, panels) {
    Module.page.show({ recording: !!recording, watching: !!watching, audit: !!audit, panels: !!panels });
  },

  page_fail__sig: 'vp',
  page_fail(message) {
    Module.page.fail(UTF8ToString(message));
  },

  page_download__deps: ['$FS'],
  page_download__sig: 'vp',
  page_download(path) {
    const name = UTF8ToString(path);
    Module.page.download(name.split('/').pop(), FS.readFile(name));
  },

  page_keep_preferences__deps: ['$FS'],
  page_keep_preferences__sig: 'vp',
  page_keep_preferences(path) {
    const name = UTF8ToString(path);
    const text = Module.page.stored();
    if (text) FS.writeFile(name, text);
    const store = () => FS.analyzePath(name).exists && Module.page.stored(FS.readFile(name, { encoding: 'utf8' }));
    document.addEventListener('visibilitychange', store);
    addEventListener('pagehide', store);
  },
});
