"""Write Chinese and English travel captions and fit them to a narrow screen."""

import unicodedata
import zlib

DIGITS = "零一二三四五六七八九"
UNITS = ("千", "百", "十", "")
PUNCTUATION = str.maketrans({",": "，", ".": "。", "!": "！", "?": "？"})
PLACES = ("黄山/yellow mountain", "西湖/west lake", "长城/great wall", "漓江/li river")
SCENES = (
    "清晨,我们在{place}走了{count}步.雾还没有散! | At dawn we took {count} steps at {place}.",
    "你知道吗?今天有{count}位游客来到{place}. |  Today {count} visitors came to {place}!",
    "{place}的傍晚很安静,远处亮着{count}盏灯. | Dusk at {place},  and {count} lamps shine.",
)


def chinese_number(number):
    high, low = divmod(number, 10000)
    text = chinese_number(high) + "万" if high else ""
    for digit, unit in zip(str(low).zfill(4), UNITS):
        if digit != "0":
            text += DIGITS[int(digit)] + unit
        elif not text.endswith("零"):
            text += "零"
    text = text.strip("零")
    return text[1:] if text.startswith("一十") else text or "零"


def width(text):
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def wrap(pieces, limit, joiner):
    lines, line, used = [], [], 0
    for piece in pieces:
        size = width(piece) + len(joiner)
        if used + size > limit and piece not in "，。！？":
            lines.append(joiner.join(line))
            line, used = [], 0
        line.append(piece)
        used += size
    return [*lines, joiner.join(line)]


def centred(line, limit):
    return line.center(limit - width(line) + len(line))


def caption(scene, place, count):
    chinese, _, english = scene.partition("|")
    local_name, english_name = place.split("/")
    chinese = chinese.strip().format(place=local_name, count=chinese_number(count))
    english = english.format(place=english_name.title(), count=f"{count:,}")
    lines = wrap(chinese.translate(PUNCTUATION), 26, "")
    lines += wrap(english.replace(" and ", " & ").split(), 28, " ")
    return "\n".join(f"[{centred(line, 28)}]" for line in lines)


def main():
    captions = [
        caption(SCENES[i % 3], PLACES[i % 4], i * 7919 % 300000) for i in range(20000)
    ]
    script = "\n\n".join(captions)
    print(captions[-1])
    print(len(script.splitlines()), "lines,", script.count("零"), "个零")
    print("lake scenes:", sum("west lake" in text.lower() for text in captions))
    print("checksum:", zlib.crc32(script.encode("utf-8")))


if __name__ == "__main__":
    main()
