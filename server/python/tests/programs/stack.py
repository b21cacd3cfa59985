# typed: (a[b]{c})|(]
class Stack:
    def __init__(self):
        self.items = []
    def push(self, item):
        self.items.append(item)
    def pop(self):
        return self.items.pop()
    def __len__(self):
        return len(self.items)
def balanced(text):
    stack = Stack()
    for letter in text:
        if letter in "([{":
            stack.push(letter)
        elif letter in ")]}" and (not stack or stack.pop() + letter not in ("()", "[]", "{}")):
            return False
    return len(stack) == 0
print(balanced(input()), balanced(input()))
