"""Play the flying-flower quoting game (飞花令) with lines of Tang poetry."""
import random
import re
from collections import Counter, defaultdict
from itertools import cycle, pairwise

ANTHOLOGY = """
《静夜思》李白：床前明月光，疑是地上霜。举头望明月，低头思故乡。
《春晓》孟浩然：春眠不觉晓，处处闻啼鸟。夜来风雨声，花落知多少。
《登鹳雀楼》王之涣：白日依山尽，黄河入海流。欲穷千里目，更上一层楼。
《江雪》柳宗元：千山鸟飞绝，万径人踪灭。孤舟蓑笠翁，独钓寒江雪。
《鹿柴》王维：空山不见人，但闻人语响。返景入深林，复照青苔上。
《鸟鸣涧》王维：人闲桂花落，夜静春山空。月出惊山鸟，时鸣春涧中。
《相思》王维：红豆生南国，春来发几枝？愿君多采撷，此物最相思。
《枫桥夜泊》张继：月落乌啼霜满天，江枫渔火对愁眠。姑苏城外寒山寺，夜半钟声到客船。
《早发白帝城》李白：朝辞白帝彩云间，千里江陵一日还。两岸猿声啼不住，轻舟已过万重山。
《山行》杜牧：远上寒山石径斜，白云生处有人家。停车坐爱枫林晚，霜叶红于二月花。
"""
HEADING = re.compile(r"《(.+?)》(\w+)：(.+)")
PAUSE = re.compile(r"[，。？！]")


def read_lines(text):
    for title, poet, body in HEADING.findall(text):
        for line in PAUSE.split(body):
            if line:
                yield {"title": title, "poet": poet, "text": line}


class Guest:
    def __init__(self, name, memory):
        self.name = name
        self.memory = memory

    def quote(self, keyword, used):
        for line in self.memory:
            if keyword in line["text"] and line["text"] not in used:
                return line
        raise LookupError(f"{self.name}想不出带“{keyword}”的诗句")


def play_round(guests, keyword, record):
    used = set()
    for guest in cycle(guests):
        try:
            line = guest.quote(keyword, used)
        except LookupError as reason:
            record.append(f"{reason}，罚酒一杯。")
            return guest
        used.add(line["text"])
        marked = line["text"].replace(keyword, f"【{keyword}】")
        record.append("{}：{}（{poet}《{title}》）".format(guest.name, marked, **line))


def main():
    rng = random.Random(618)
    cups = Counter()
    poets = Counter()
    followers = defaultdict(set)
    characters = 0
    for _ in range(2500):
        lines = list(read_lines(ANTHOLOGY))
        guests = [Guest(name, rng.sample(lines, k=24)) for name in ("小明", "小红", "阿强", "婷婷")]
        record = []
        for keyword in "月山春花人江夜白":
            rng.shuffle(guests)
            cups[play_round(guests, keyword, record).name] += 1
        transcript = "\n".join(record)
        characters += sum(1 for ch in transcript if "\u4e00" <= ch <= "\u9fff")
        quoted = re.findall(r"（(\w+)《", transcript)
        poets.update(quoted)
        for before, after in pairwise(quoted):
            followers[before].add(after)
    print("罚酒：" + "、".join(f"{name}{n}杯" for name, n in cups.most_common()))
    print("最常引用：", poets.most_common(3))
    print("接在李白之后：", " ".join(sorted(followers["李白"])))
    print(f"共记录汉字 {characters} 个，末句：{record[-1]}")


if __name__ == "__main__":
    main()
