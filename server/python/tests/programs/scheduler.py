import heapq
tasks = []
for priority, task in [(3, "wash"), (1, "eat"), (2, "learn"), (1, "drink")]:
    heapq.heappush(tasks, (priority, task))
print(tasks)
while tasks:
    print(heapq.heappop(tasks)[1])
