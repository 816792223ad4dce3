"""Machine words and arrays of them, in plain Python.

This module is never compiled. The compiled search uses the C twins in word.pxd instead, and the
two files are all that differs between the forms.
"""

Words = memoryview


def bit(index: int) -> int:
    return 1 << index


def size(bits: int) -> int:
    """How many bits are set."""
    return bits.bit_count()


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def highest(bits: int) -> int:
    return bits.bit_length() - 1


def allocate(owner: list[bytearray], length: int) -> Words:
    """An array of zeros, valid for as long as `owner` lives."""
    owner.append(bytearray(8 * length))
    return memoryview(owner[-1]).cast("q")


def tail(words: Words, start: int) -> Words:
    """The same memory, from `start` on."""
    return words[start:]


def freeze(words: Words, length: int) -> bytes:
    return words[:length].tobytes()


def thaw(words: Words, frozen: bytes) -> None:
    words[: len(frozen) // 8] = memoryview(frozen).cast("q")
