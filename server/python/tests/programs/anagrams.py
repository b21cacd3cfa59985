# typed: listen silent enlist google
words = input().split(" ")
groups = {}
for w in words:
    groups.setdefault("".join(sorted(w)), []).append(w)
longest = sorted(groups.values(), key=len)[-1]
vowels = list(filter(lambda c: c in "aeiou", words[0]))
print(longest, vowels, words[0].count("s"), words[1].find("z"), words[0] == words[0][::-1])
print({v: k for k, v in enumerate(words)}, ord(words[0][0]) - ord("a"), type(words) == list, type(3) is int)
