"""What a visitor does in a page, checked by replaying the visitor's recording on the desktop."""
import csv

from browser import ROOT, PageTest, wait_for

YARD = ROOT / 'tests/web/yard.level.json'
DEMO = ROOT / 'assets/island.level.json'

# Notes each sound that starts, and the context that plays it.
LISTENER = '''
    window.heard = [];
    const begin = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...words) {
        window.speakers = this.context;
        const samples = this.buffer.getChannelData(0);
        heard.push([this.buffer.duration, samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0)]);
        return begin.apply(this, words);
    };'''


class Playing(PageTest):
    def replayed(self, walk, level, *flags):
        """The rows of the trace. Each second's hash, of all bodies and NPCs too, must be the recording's."""
        self.assertIn('\ncheckpoint ', walk.read_text())
        output = self.amble('replay', walk, '--level', level, '--verify', '--tolerance', '0',
                            '--trace', 'trace.csv', *flags)
        self.assertNotIn('warning', output)
        with open(self.folder / 'trace.csv', newline='') as trace:
            return [{name: float(row[name]) for name in 'xyz'} for row in csv.DictReader(trace)]

    def test_a_walk_through_a_door_and_into_a_crate_replays_to_the_bit(self):
        browser = self.playing(self.export(YARD), size=(480, 270))
        browser.tap('F9')
        self.assertTrue(browser.has_class('recording'))
        browser.hold('KeyW', 3, letter='Z')  # As on a French keyboard, where the key's place must count.
        browser.tap('Space')
        browser.play_for(1)
        browser.tap('F9')

        walk = browser.downloaded('yard-001.walk')
        self.assertIn('\nlevel yard.level.json\n', walk.read_text())
        path = self.replayed(walk, YARD)
        self.assertLess(path[-1]['z'], -2, 'the door did not open')
        self.assertGreater(max(row['y'] for row in path), 0.9, 'the jump was lost')
        for moved in ('crate', 'door'):
            self.assertIn(f'\nstate {moved} ', walk.read_text())

    def test_play_in_the_demo_replays_to_the_bit(self):
        browser = self.playing(self.export(DEMO, '--speed', '6'), size=(320, 180))
        browser.hold('KeyD', 0.5)  # A recording may begin in the middle of play.
        browser.tap('F9')
        for key in ('Digit1', 'Digit2', 'Digit3', 'KeyE', 'KeyQ'):
            browser.tap(key)
        browser.hold('KeyW', 1)
        browser.hold('KeyA', 1)
        browser.tap('F9')

        walk = browser.downloaded('island-001.walk')
        self.assertIn('\nset speed 6\n', walk.read_text())
        path = self.replayed(walk, DEMO)
        self.assertGreater(path[0]['x'] - path[-1]['x'], 1)

    def test_a_click_locks_the_pointer_and_the_mouse_then_turns_the_view(self):
        browser = self.playing(self.export(YARD))
        self.assertTrue(browser.is_shown('#hint'))
        browser.click(*browser.middle_of('[data-action=record]'))
        self.assertFalse(browser.has_class('locked'))
        browser.click(320, 200)
        wait_for(lambda: browser.has_class('locked'), 'the pointer to lock')
        self.assertFalse(browser.is_shown('#hint'))
        for x in range(320, 621, 100):  # At a tenth of a degree for each count, 30 degrees to the right.
            browser.mouse('mouseMoved', x, 200)
        browser.hold('KeyS', 1)
        browser.value('document.exitPointerLock()')
        wait_for(lambda: browser.is_shown('#tools'), 'the buttons to come back')
        browser.click(*browser.middle_of('[data-action=record]'))

        end = self.replayed(browser.downloaded('yard-001.walk'), YARD)[-1]
        self.assertAlmostEqual(-end['x'] / (end['z'] - 3), 3 ** -0.5, delta=0.02)

    def test_fingers_move_look_and_jump(self):
        browser = self.playing(self.export(YARD), phone=True, script=LISTENER)
        self.assertFalse(browser.is_shown('#hint'))

        def tap(selector):
            browser.touch('touchStart', browser.middle_of(selector))
            browser.touch('touchEnd')
            browser.frames(4)

        tap('[data-action=record]')
        browser.touch('touchStart', (200, 150))
        browser.touch('touchMove', (500, 150))  # Three counts a pixel: a quarter turn to the right.
        browser.touch('touchEnd')
        x, y = browser.middle_of('#stick')
        browser.touch('touchStart', (x, y))
        browser.touch('touchMove', (x, y - 60))
        browser.play_for(1)
        browser.touch('touchEnd')
        tap('[data-pad=a]')
        browser.play_for(1)
        tap('[data-action=record]')

        self.assertEqual(browser.value('speakers.state'), 'running')
        path = self.replayed(browser.downloaded('yard-001.walk'), YARD)
        self.assertGreater(path[-1]['x'], 2)
        self.assertAlmostEqual(path[-1]['z'], 3, delta=0.05)
        self.assertGreater(max(row['y'] for row in path), 0.9)

    def test_the_levels_sound_plays_after_the_first_key(self):
        browser = self.playing(self.export(YARD), size=(320, 180), script=LISTENER)
        browser.hold('KeyS', 1)
        wait_for(lambda: browser.value('window.speakers?.state') == 'running', 'the sound to start')
        fountain = [peak for seconds, peak in browser.value('heard') if abs(seconds - 3) < 0.01]
        self.assertTrue(fountain, browser.value('heard'))
        self.assertGreater(fountain[0], 0.05)

    def test_a_walk_is_watched_to_its_end_and_taken_over(self):
        (self.folder / 'back.walk').write_text(f'format 2\nlevel {YARD}\nhold 1 back\nhold 0.5\nexpect grounded\n')
        browser = self.playing(self.export('--play', 'back.walk'), size=(480, 270))
        self.assertTrue(browser.has_class('watching'))
        browser.play_for(3)
        browser.click(*browser.middle_of('[data-action=take-over]'))
        self.assertFalse(browser.has_class('watching'))
        browser.tap('F9')
        browser.play_for(1.5)
        browser.tap('F9')
        self.assertAlmostEqual(self.replayed(browser.downloaded('yard-001.walk'), YARD)[0]['z'], 7, delta=0.4)

    def test_an_audits_findings_are_played_in_turn(self):
        (self.folder / 'gaps.level.json').write_text('''{"version": 2, "player": {"spawn": [0, 0, 0]}, "objects": [
            {"position": [0, -0.5, 0], "mesh": {"shape": "box", "size": [12, 1, 12]}},
            {"name": "vault", "position": [3, 1, 3], "forbidden": {"size": 2}},
            {"name": "cellar", "position": [-3, 1, -3], "forbidden": {"size": 2}}]}''')
        self.amble('audit', 'gaps.level.json', '--out', 'found', status=1)
        walks = sorted(walk.name for walk in (self.folder / 'found').glob('*.walk'))
        self.assertGreater(len(walks), 1)
        browser = self.playing(self.export('--audit', 'found'))
        for _ in walks[1:]:
            browser.click(*browser.middle_of('[data-action=next-finding]'))
            browser.frames(5)
        played = [text.rstrip('"').split('/')[-1] for _, text in browser.log() if 'amble: playing' in text]
        self.assertEqual(sorted(played), walks)
