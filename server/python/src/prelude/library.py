"""The modules `heapq` and `textwrap`."""

from typing import Any

from iterators import builtin__sorted
from operators import operate


def rise(heap: list[Any], place: int, top: int) -> None:
    item = heap[place]
    while place > top and operate(item, "lt", heap[(place - 1) // 2]):
        heap[place] = heap[(place - 1) // 2]
        place = (place - 1) // 2
    heap[place] = item


def sink(heap: list[Any], top: int) -> None:
    # As in CPython, the item goes to the bottom and then rises, which decides the order of equal items.
    item, place = heap[top], top
    while (child := 2 * place + 1) < len(heap):
        if child + 1 < len(heap) and not operate(heap[child], "lt", heap[child + 1]):
            child += 1
        heap[place] = heap[child]
        place = child
    heap[place] = item
    rise(heap, place, top)


def heapq__heappush(heap: list[Any], item: Any) -> None:
    heap.append(item)
    rise(heap, len(heap) - 1, 0)


def heapq__heappop(heap: list[Any]) -> Any:
    last = heap.pop()
    if not heap:
        return last
    first = heap[0]
    heap[0] = last
    sink(heap, 0)
    return first


def heapq__heapify(heap: list[Any]) -> None:
    for place in range(len(heap) // 2 - 1, -1, -1):
        sink(heap, place)


def heapq__nsmallest(n: int, items: Any, key: Any = None) -> Any:
    return builtin__sorted(items, key=key)[:n]


def heapq__nlargest(n: int, items: Any, key: Any = None) -> Any:
    return builtin__sorted(items, key=key, reverse=True)[:n]


def textwrap__wrap(text: str, width: Any = 70) -> Any:
    import re

    text = text.expandtabs().replace("\n", " ")
    chunks = re.findall(r" +|[^ ]*?[^\W\d][^\W\d]-(?=[^\W\d]-?[^\W\d])|[^ ]+", text)[::-1]
    lines: list[str] = []
    while chunks:
        if lines and chunks[-1].isspace():
            chunks.pop()
        line = ""
        while chunks and len(line) + len(chunks[-1]) <= width:
            line += chunks.pop()
        if chunks and len(chunks[-1]) > width:
            long, room = chunks.pop(), width - len(line)
            line += long[:room]
            chunks.append(long[room:])
        if line.strip():
            lines.append(line.rstrip())
    return lines


def textwrap__fill(text: str, width: Any = 70) -> str:
    return "\n".join(textwrap__wrap(text, width))


def textwrap__dedent(text: str) -> str:
    lines = [line if line.strip() else "" for line in text.split("\n")]
    margin = min([len(line) - len(line.lstrip()) for line in lines if line], default=0)
    return "\n".join([line[margin:] for line in lines])
