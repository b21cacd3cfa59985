# typed: 1|Dune|2|Dune|2|Dune|3|4
class Book(object):
    """One book."""
    def __init__(self, title):
        self.title, self.out = title, False
    def __eq__(self, other):
        return isinstance(other, Book) and self.title == other.title
class Library:
    books = []
    def add(self):
        self.books.append(Book(input("Title: ")))
    def lend(self):
        book = self.books[self.books.index(Book(input("Title: ")))]
        print(("Here you are", "Already out")[book.out])
        book.out = True
    def show(self):
        for book in Library.books:
            print(book.__dict__)  # refused
library = Library()
menu = {"1": library.add, "2": library.lend, "3": library.show, "4": quit}
while 1:
    menu[input("> ")]()
