"""Python runs this first in a server that has this folder on its path.

The servers hash a password twice for each of hundreds of test users. They use the same algorithm
at its least cost. The tests of a first start, of packaging and of containers pay the real cost.
"""

from functools import partial

import argon2

argon2.PasswordHasher = partial(argon2.PasswordHasher, time_cost=1, memory_cost=8, parallelism=1)
