# typed: 3725
seconds = int(input("Seconds: "))
h, m, s = seconds // 3600, seconds % 3600 // 60, seconds % 60
print("%02d:%02d:%02d" % (h, m, s), f"{h:0>2}h", str(m).zfill(2), "{:02}".format(s))
from time import sleep
for i in range(3, 0, -1):
    print(i, end="...\r", flush=True)
    sleep(.01)
print("Go" + "!" * 3)
