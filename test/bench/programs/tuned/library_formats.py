import copy
import json
import pickle
import re

records = [{"id": i, "name": f"user {i}", "tags": ["a", "b", str(i)], "score": i / 7, "home": {"city": "北京", "zip": 100000 + i}} for i in range(3000)]
size = 0
for _ in range(6):
    text = json.dumps(records)
    size += len(json.loads(text)) + len(pickle.loads(pickle.dumps(records))) + len(copy.deepcopy(records))
pattern = re.compile(r'"name": "(\w+) (\d+)"')
for _ in range(15):
    size += sum(int(m.group(2)) for m in pattern.finditer(text)) + len(re.sub(r"\d+", "#", text))
print(size)
