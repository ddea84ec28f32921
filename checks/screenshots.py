"""Writes the manual's pictures into docs/images/, from `arbitrator demo`.

python -m checks.screenshots
"""

import re
from base64 import b64encode
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from arbitrator.engine.registry import rule_set
from tests.phones import Phone, chromium
from tests.server import serving

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SCREENS = {
    "dominion": ("to challenge", ""),
    "underhells": ("to ", "descent/"),
    "nest": ("to ", ""),
    "dallaran": ("to fight or cede", "round/"),
}
"""For each game, what the pictured player is awaited for, and the screen that they are on."""
# Fewer levels of colour take the dithering out of gradients, which would double a file's size.
LEVELS = " ".join(f"{level / 63:.3f}" for level in range(64))
CHANNELS = "".join(f'<feFunc{each} type="discrete" tableValues="{LEVELS}"/>' for each in "RGB")
EASEL = f"""<!doctype html><style>
  body {{ display: flex; gap: 14px; width: max-content; margin: 0; }}
  img {{ filter: url(#plain); }}
  img:not(:only-of-type) {{ border: 5px solid #39424e; border-radius: 20px; }}
</style><svg style="position: absolute"><filter id="plain" color-interpolation-filters="sRGB">
<feComponentTransfer>{CHANNELS}</feComponentTransfer></filter></svg>"""


def shot(browser, url, printed, game, width, height, screen=None, scale=1):
    task, usual = SCREENS[game]
    key = re.search(rf"^{rule_set(game).name}: .*?, {task}.*?key=(\S+)", printed, re.M | re.S)[1]
    phone = Phone(browser, url, color_scheme="dark", device_scale_factor=scale)
    phone.enter(key).page.set_viewport_size({"width": width, "height": height})
    phone.page.goto(phone.page.url + (screen or usual))
    with closing(phone.context):
        return phone.page.screenshot()


def save(easel, name, *screens):
    """Side by side, as phones, if there are several."""
    images = (f'<img src="data:image/png;base64,{b64encode(each).decode()}">' for each in screens)
    easel.set_content(EASEL + "".join(images))
    picture = easel.locator("body").screenshot(path=IMAGES / f"{name}.png", omit_background=True)
    print(f"{name}.png: {len(picture) // 1000} kB")


def main():
    with (
        TemporaryDirectory() as folder,
        (printed := Path(folder, "printed")).open("w") as output,
        serving(Path(folder), command="demo", stdout=output) as demo,
        chromium() as browser,
    ):
        show, easel = partial(shot, browser, demo.url, printed.read_text()), browser.new_page()
        save(easel, "dominion", show("dominion", 1200, 880, "map/"))
        save(easel, "underhells", show("underhells", 1200, 800))
        save(easel, "nest", show("nest", 1200, 660))
        save(easel, "dallaran", show("dallaran", 1200, 910))
        save(easel, "wall", show("dallaran", 1280, 720, "wall/"))
        save(easel, "phones", *(show(game, 390, 844, scale=0.69) for game in SCREENS))


if __name__ == "__main__":
    main()
