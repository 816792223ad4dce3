"""What happens to a screenshot on its way from another device. Each gives a file's bytes."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **({"compress_level": 1} | options))
    return file.getvalue()


def scaled(image, width):
    size = width, round(image.height * width / image.width)
    return image.resize(size, Image.Resampling.LANCZOS)


def narrow(image, width):
    """A desktop's page is mostly margin, so it is left three times as wide."""
    return scaled(image, 3 * width if image.width > 1.8 * image.height else width)


def recoloured(image, gains=(1, 1, 1), gamma=1.0, saturation=1.0):
    levels = 255 * (np.arange(256) / 255) ** gamma
    table = np.outer(gains, levels).clip(0, 255).round().astype(int).ravel().tolist()
    return ImageEnhance.Color(image).enhance(saturation).point(table)


def padded(image, colour):
    page = Image.new("RGB", (image.width * 8 // 5, image.height * 5 // 4), colour)
    page.paste(image, (image.width // 5, image.height // 9))
    return page


def in_a_window(image):
    """On a desktop with a bright wallpaper, in a browser with tabs, icons and a sidebar."""
    page = scaled(image, round(image.width * min(1, 1100 / image.height, 1500 / image.width)))
    ramp = Image.linear_gradient("L").resize((2240, 1400))
    desk = Image.merge("RGB", (ramp, ramp.rotate(180), Image.new("L", ramp.size, 170)))
    pen = ImageDraw.Draw(desk)
    pen.rounded_rectangle((120, 60, 2120, 1340), 20, (222, 225, 230))
    pen.rectangle((120, 200, 2120, 1320), page.getpixel((2, page.height // 2)))
    pen.rounded_rectangle((300, 135, 1700, 185), 25, "white")
    pen.text((330, 145), "example.org/games/pips 12 <3 = 6", "black", font_size=28)
    for n, colour in enumerate(["red", "orange", "green", "purple", "teal", "navy"]):
        pen.circle((160 + 44 * n, 95), 14, colour)
        pen.rounded_rectangle((1740 + 60 * n, 140, 1780 + 60 * n, 180), 8, colour)
        pen.text((1750 + 60 * n, 145), str(n), "white", font_size=28)
        pen.rounded_rectangle((140, 260 + 170 * n, 330, 350 + 170 * n), 12, "white", "grey", 2)
    pen.rectangle((1900, 300, 2100, 900), (240, 170, 150))
    desk.paste(page, (1120 - page.width // 2, 210))
    return desk


def worn(image, dice):
    """Several things at once: other colours, another size, perhaps a border, and compression."""
    gains = [dice.uniform(0.88, 1.04) for _ in "rgb"] if dice.random() < 0.4 else (1, 1, 1)
    image = narrow(image, dice.choice([300, 340, 400, 500, 700, 900]))
    image = recoloured(image, gains, dice.uniform(0.8, 1.25), dice.uniform(0.7, 1.3))
    if dice.random() < 0.3:
        image = padded(image, dice.choice(["white", "black", "grey", "royalblue", "linen"]))
    return saved(image, dice.choice(["JPEG", "WebP"]), quality=dice.randint(40, 90), method=0)


def warm_and_crushed(image):
    """Under a night filter, and then through a messenger that saves every byte."""
    return saved(recoloured(narrow(image, 700), (1, 0.86, 0.68)), "JPEG", quality=25)


COPIES = {
    "600 pixels wide": lambda image: saved(narrow(image, 600)),
    "300 pixels wide": lambda image: saved(narrow(image, 300)),
    "enlarged by half": lambda image: saved(scaled(image, image.width * 3 // 2), "JPEG"),
    "JPEG, quality 30": lambda image: saved(image, "JPEG", quality=30),
    "450 wide, JPEG 60": lambda image: saved(narrow(image, 450), "JPEG", quality=60),
    "WebP, quality 50": lambda image: saved(narrow(image, 800), "WebP", quality=50, method=0),
    "warm and dim": lambda image: saved(recoloured(image, (0.92, 0.85, 0.74))),
    "cool and vivid": lambda image: saved(recoloured(image, (0.94, 1, 1.05), 1.2, 1.3)),
    "washed out": lambda image: saved(recoloured(image, (1.04, 1.04, 1.04), 0.8, 0.7)),
    "warm, JPEG 25": warm_and_crushed,
    "256 colours": lambda image: saved(narrow(image, 800).quantize(256, Image.Quantize.FASTOCTREE)),
    "216 colours, dithered": lambda image: saved(narrow(image, 800).convert("P")),
    "on its left side": lambda image: saved(image.rotate(90, expand=True), "JPEG"),
    "on its right side": lambda image: saved(narrow(image, 600).rotate(-90, expand=True)),
    "upside down": lambda image: saved(narrow(image, 600).rotate(180)),
    "padded with black": lambda image: saved(padded(image, "black")),
    "padded with pink": lambda image: saved(padded(image, (226, 170, 180))),
    "in a browser window": lambda image: saved(in_a_window(image), "JPEG", quality=85),
}
