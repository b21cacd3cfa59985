# typed: dog|Katze|mouse
# -*- coding: utf-8 -*-
import random as r
r.seed(8)
wörter = {'Hund':'dog','Katze':'cat','Maus':'mouse'}
übrig = list(wörter.keys()); r.shuffle(übrig)
richtig=falsch=0
while len(übrig)>0 :
	wort=übrig.pop( 0 )
	if(input ("Was heißt "+wort+"? ")==wörter[wort]): richtig=richtig+1
	else :
		falsch+=1 ; print('Nein, '\
			+wörter[wort])
print("""Richtig: {r}
Falsch:  {f}""".format(r=richtig,f=falsch))
