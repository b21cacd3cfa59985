class Node:
    def __init__(self, value, next=None):
        self.value = value
        self.next = next
    def __str__(self):
        return str(self.value) + (" -> " + str(self.next) if self.next else "")
head = None
for value in range(20):
    head = Node(value, head)
previous = None
while head is not None:
    head.next, previous, head = previous, head, head.next
print(previous)
