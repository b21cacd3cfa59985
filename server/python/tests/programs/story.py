# typed: Sam|purple|7
import textwrap
answers = dict(name=None, colour=None, number=None)
for key in answers.keys():
    answers[key] = input(key.title() + ": ")
story = "Once {name} met {number} {colour} dragons, who all wanted to know the way to the station.".format(**answers)
print(textwrap.fill(story, width=30))
print("\033[1mThe end\033[0m", "\N{SNOWMAN}", '\u2764', r"\n")
