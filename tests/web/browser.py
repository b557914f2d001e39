"""Headless Chromium on an exported page. Keys, clicks and touches go in through the browser's own input path."""
import io
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from PIL import Image, ImageChops, ImageStat
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 90  # Seconds. With no GPU, the browser takes a long time over each shader.
KEY_CODES = {'Space': 32, 'Enter': 13, 'Escape': 27, 'Tab': 9, 'F9': 120, 'F12': 123, 'ShiftLeft': 16}


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f'timed out waiting for {what}')
        time.sleep(0.05)
    return result


def mean_difference(first, second):
    """Of two pictures' bytes, from 0 to 255."""
    return sum(ImageStat.Stat(ImageChops.difference(first.convert('RGB'), second.convert('RGB'))).mean) / 3


class Browser:
    def __init__(self, downloads, size=(640, 360), phone=False, flags=(), script=''):
        """`script` runs before each page's own."""
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which('chromium')
        for flag in ('--headless', '--disable-quic', '--no-first-run', '--disable-background-networking',
                     '--disable-component-update', '--disable-sync', '--enable-unsafe-swiftshader', *flags):
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument('--no-sandbox')
        options.add_experimental_option('prefs', {'profile.default_content_setting_values.automatic_downloads': 1})
        options.set_capability('goog:loggingPrefs', {'browser': 'ALL'})
        self.driver = webdriver.Chrome(service=Service(shutil.which('chromedriver')), options=options)
        self.driver.set_script_timeout(PATIENCE)
        self.downloads = Path(downloads)
        self.size = size
        self.messages = []
        self.send('Browser.setDownloadBehavior', behavior='allow', downloadPath=str(downloads))
        self.send('Emulation.setDeviceMetricsOverride', width=size[0], height=size[1], deviceScaleFactor=1,
                  mobile=phone)
        self.send('Emulation.setTouchEmulationEnabled', enabled=phone, maxTouchPoints=5)
        self.send('Emulation.setFocusEmulationEnabled', enabled=True)
        self.send('Page.addScriptToEvaluateOnNewDocument', source=script)

    def send(self, command, **parameters):
        return self.driver.execute_cdp_cmd(command, parameters)

    def value(self, expression):
        return self.driver.execute_script('return ' + expression)

    def load(self, page):
        """Returns 'playing' or 'failed'."""
        self.driver.get(page if isinstance(page, str) else page.as_uri())
        return wait_for(lambda: self.value('document.body.dataset.state'), 'the page to start')

    def message(self):
        return self.value('document.querySelector("#message").textContent')

    def log(self):
        self.messages += [(entry['level'], entry['message']) for entry in self.driver.get_log('browser')]
        return self.messages

    def has_class(self, name):
        return self.value(f'document.body.classList.contains("{name}")')

    def frames(self, count):
        self.driver.execute_async_script(
            '''let [left, done] = arguments;
               (function next() { left-- > 0 ? requestAnimationFrame(next) : done(); })();''', count)

    def play_for(self, seconds):
        """Until that much has been simulated, which a slow frame limits to a few ticks."""
        self.driver.execute_async_script(
            '''let [left, done] = arguments, before = performance.now();
               (function next(now) {
                   left -= Math.min(Math.max(now - before, 0) / 1000, 0.1);
                   before = now;
                   left > 0 ? requestAnimationFrame(next) : done();
               })(before);''', seconds)

    def key(self, code, down, letter=None):
        """`code` names the key's place, and `letter` is what the keyboard's layout has there."""
        letter = letter or (code[-1] if code.startswith(('Key', 'Digit')) else None)
        self.send('Input.dispatchKeyEvent', type='rawKeyDown' if down else 'keyUp', code=code,
                  key=letter.lower() if letter else code,
                  windowsVirtualKeyCode=ord(letter) if letter else KEY_CODES[code])

    def hold(self, code, seconds, letter=None):
        self.key(code, True, letter)
        self.play_for(seconds)
        self.key(code, False, letter)

    def tap(self, code):
        self.key(code, True)
        self.key(code, False)
        self.frames(3)

    def mouse(self, kind, x, y, **more):
        self.send('Input.dispatchMouseEvent', type=kind, x=x, y=y, **more)

    def click(self, x, y):
        self.mouse('mouseMoved', x, y)
        for kind in ('mousePressed', 'mouseReleased'):
            self.frames(2)
            self.mouse(kind, x, y, button='left', clickCount=1)
        self.frames(2)

    def middle_of(self, selector):
        box = self.driver.find_element(By.CSS_SELECTOR, selector).rect
        return box['x'] + box['width'] / 2, box['y'] + box['height'] / 2

    def is_shown(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector).is_displayed()

    def touch(self, kind, *places):
        self.send('Input.dispatchTouchEvent', type=kind,
                  touchPoints=[{'x': x, 'y': y, 'id': finger} for finger, (x, y) in enumerate(places)])

    def downloaded(self, name):
        wait_for((self.downloads / name).exists, name)
        return self.downloads / name

    def screen(self):
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png()))

    def picture(self, name):
        """What the renderer drew, without the overlay: the screenshot that F12 downloads."""
        self.tap('F12')
        return Image.open(io.BytesIO(self.downloaded(name).read_bytes()))


class PageTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / 'downloads').mkdir()

    def amble(self, *words, status=0):
        done = subprocess.run([os.environ['AMBLE_PROGRAM'], *map(str, words)], cwd=self.folder,
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def export(self, *words):
        self.amble('export', *words, '-o', 'page.html')
        return self.folder / 'page.html'

    def browser(self, **options):
        browser = Browser(self.folder / 'downloads', **options)
        self.addCleanup(browser.driver.quit)
        return browser

    def playing(self, page, **options):
        """A browser in which the page has started. The test fails if the page or WebGL complains."""
        browser = self.browser(**options)
        self.assertEqual(browser.load(page), 'playing', browser.message())
        self.addCleanup(lambda: self.assertEqual(
            [text for level, text in browser.log() if level == 'SEVERE' or 'GL_INVALID' in text or 'INVALID_' in text
             or 'amble: warning' in text], []))
        return browser
