sieve = [True] * 60
sieve[0:2] = [False, False]
for n in range(2, 8):
    sieve[n * n::n] = [False] * len(sieve[n * n::n])
primes = [n for n, is_prime in enumerate(sieve) if is_prime]
print(primes, sum(sieve))
print(next(p for p in primes if p > 20), {p % 10 for p in primes})
