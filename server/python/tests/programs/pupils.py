from dataclasses import dataclass, field
@dataclass
class Pupil:
    name: str
    marks: list = field(default_factory=list)
    def mean(self):
        return sum(self.marks) / len(self.marks) if self.marks else 0
pupils = [Pupil("Bo", [2, 3]), Pupil("Al", [1, 1, 2]), Pupil(name="Cy")]
pupils.sort(key=Pupil.mean, reverse=True)
print(pupils, pupils[2] == Pupil("Cy"))
