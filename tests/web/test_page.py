"""The page as a file: what it fetches, what it weighs, and what it says when it cannot play."""
import base64
import functools
import gzip
import http.server
import re
import threading

from browser import ROOT, PageTest

YARD = ROOT / 'tests/web/yard.level.json'
SMALL = (320, 180)

# Notes each value of the progress bar.
WATCHER = '''
    window.shown = [];
    new MutationObserver(changes => changes.forEach(change => shown.push(change.target.value)))
        .observe(document, { subtree: true, attributeFilter: ['value'] });'''


class Page(PageTest):
    def test_the_runtime_is_under_3_mb_before_compression(self):
        runtime = (ROOT / 'build-web/amble-web.html').read_text()
        engine = re.search(r'id="engine">\n(.*?)</script>', runtime, re.S)[1]
        licences = re.search(r'id="licences">\n(.*?)</script>', runtime, re.S)[1]
        self.assertIn(b'Omar Cornut', gzip.decompress(base64.b64decode(licences)))
        self.assertLess(len(runtime) - len(engine) + len(gzip.decompress(base64.b64decode(engine))), 3_000_000)

    def test_from_a_static_host_it_asks_for_nothing_but_itself_and_shows_its_progress(self):
        asked = []

        class Host(http.server.SimpleHTTPRequestHandler):
            def log_message(self, *words):
                asked.append(self.path)

        self.export(ROOT / 'assets/demo.level.json')
        server = http.server.ThreadingHTTPServer(('127.0.0.1', 0), functools.partial(Host, directory=self.folder))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        browser = self.playing(f'http://127.0.0.1:{server.server_port}/page.html', size=SMALL, script=WATCHER)
        self.assertEqual(asked, ['/page.html'])
        shown = browser.value('shown')
        self.assertEqual(shown, sorted(shown))
        self.assertGreater(len(set(shown)), 5)

    def test_names_stay_text(self):
        name = '<img src=x onerror=alert(1)> "a" & b --> é<!--level-->'
        (self.folder / f'{name}.level.json').write_text('''{"objects": [
            {"name": "</script><script>document.title = 'broken'</script>",
             "mesh": {"shape": "box", "size": [9, 1, 9]}}]}''')
        browser = self.playing(self.export(f'{name}.level.json'), size=SMALL)
        self.assertEqual(browser.driver.title, name)
        self.assertEqual(browser.value('document.querySelector("h1").textContent'), name)
        self.assertEqual(browser.value('document.images.length'), 0)

    def test_a_browser_without_webgl_2_is_told_so(self):
        browser = self.browser(flags=['--disable-webgl2', '--disable-3d-apis'])
        self.assertEqual(browser.load(self.export(YARD)), 'failed')
        self.assertIn('needs WebGL 2', browser.message())
        self.assertTrue(browser.is_shown('#message'))

    def test_a_page_that_was_cut_short_or_altered_says_so(self):
        page = self.export(YARD)
        text = page.read_text()
        inside = text.index('<script>part(') + 200
        browser = self.browser(size=SMALL)
        for broken, cause in ((text[:inside], 'cut short'), (text[:len(text) // 2], 'cut short'),
                              (text[:inside] + 'AAAAAAAA' + text[inside + 8:], 'damaged')):
            page.write_text(broken)
            self.assertEqual(browser.load(page), 'failed')
            self.assertIn(cause, browser.message())

    def test_the_browser_keeps_a_visitors_preferences(self):
        page = self.export(YARD)
        browser = self.playing(page, size=SMALL, script='''
            if (!localStorage.getItem('amble-preferences'))
                localStorage.setItem('amble-preferences', '{"bindings": {"record": ["k"]}}');''')
        self.assertEqual(browser.load(page), 'playing')
        browser.tap('KeyK')
        self.assertTrue(browser.has_class('recording'))
