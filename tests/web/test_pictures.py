"""A page's picture beside that of `amble render`. AMBLE_KEEP_PICTURES names a folder in which to leave each pair."""
import os
from pathlib import Path

from PIL import Image

from browser import ROOT, PageTest, mean_difference

YARD = ROOT / 'tests/web/yard.level.json'
SIZE = (320, 180)


def without(*extensions):
    return f'''const ask = WebGL2RenderingContext.prototype.getExtension;
               WebGL2RenderingContext.prototype.getExtension = function (name) {{
                   return {list(extensions)}.includes(name) ? null : ask.call(this, name);
               }};'''


class Pictures(PageTest):
    def rendered(self, level, quality, *flags):
        self.amble('render', level, '-o', 'desktop.png', '--size', '{}x{}'.format(*SIZE), '--quality', quality, *flags)
        return Image.open(self.folder / 'desktop.png').copy()

    def in_page(self, level, quality, *flags, script=''):
        browser = self.playing(self.export(level, '--quality', quality, *flags), size=SIZE, script=script)
        browser.play_for(2)  # For the exposure to settle.
        browser.value('document.querySelectorAll(".playing").forEach(each => each.remove())')
        self.screen = browser.screen()
        return browser.picture(level.name.split('.')[0] + '-001.png')

    def assert_alike(self, page, desktop, tolerance):
        if kept := os.environ.get('AMBLE_KEEP_PICTURES'):
            pair = Image.new('RGB', (2 * SIZE[0], SIZE[1]))
            pair.paste(page, (0, 0))
            pair.paste(desktop, (SIZE[0], 0))
            pair.save(Path(kept) / (self.id().split('.')[-1] + '.png'))
        self.assertLess(mean_difference(page, desktop), tolerance)

    def test_the_demo_looks_the_same(self):
        demo = ROOT / 'assets/island.level.json'
        page = self.in_page(demo, 'low')
        self.assert_alike(page, self.rendered(demo, 'low'), 6)  # Its balloons and people have moved on.
        ground = (0, 165, *SIZE)  # Clear of the overlay.
        self.assertLess(mean_difference(self.screen.crop(ground), page.crop(ground)), 1.5, 'the canvas differs')

    def test_a_room_has_its_bounced_light(self):
        indoors = ('--spawn', '5,0,-1')
        page, desktop = self.in_page(YARD, 'high', *indoors), self.rendered(YARD, 'high', *indoors)
        self.assert_alike(page, desktop, 3)
        self.assertGreater(mean_difference(desktop, self.rendered(YARD, 'low', *indoors)), 6, 'the test cannot tell')

    def test_shadows_are_the_same_without_the_optional_extensions(self):
        script = without('EXT_clip_control', 'EXT_depth_clamp', 'WEBGL_multi_draw', 'WEBGL_polygon_mode',
                         'EXT_texture_filter_anisotropic')
        outdoors = ('--spawn', '0,0,7')
        page = self.in_page(YARD, 'medium', *outdoors, script=script)
        self.assert_alike(page, self.rendered(YARD, 'medium', *outdoors), 2)

    def test_a_browser_that_cannot_draw_into_floats_gets_the_low_preset(self):
        indoors = ('--spawn', '5,0,-1')
        page = self.in_page(YARD, 'high', *indoors, script=without('EXT_color_buffer_float'))
        self.assert_alike(page, self.rendered(YARD, 'low', *indoors), 3)
