"""Exercise 10: the perfect coins bot without the kit, as it would be written in any language.

parlor bot --practise coins --level hard --pile 21 --simple -- python3 coins_lines.py
"""

import sys

for line in sys.stdin:
    pile, most, last_coin = line.split()
    to_take = int(pile) if last_coin == "wins" else int(pile) - 1
    print(to_take % (int(most) + 1) or 1, flush=True)
