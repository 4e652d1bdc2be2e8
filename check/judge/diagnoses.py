"""Every diagnosis that the judge can give, with the advice that goes with it.

An exercise may add names of its own, through its budgets and lookalikes.
"""

from dataclasses import dataclass

ADVICE = {
    # The file
    "unreadable": "save the exercise as a plain text file, or get the stub back: ./workbook reset",
    "compile-error": "mend the first error first: the later ones often follow from it",
    "removed-api": "use the call that replaced it",
    "signature": "keep the function's name and parameters as the stub has them",
    "forbidden-call": "an exercise gets its data through its parameters, and needs nothing else",
    "unsupported": "write it without that feature, or check it on a machine with a GPU",
    "unavailable": "",
    # The run
    "endless-loop": "check that each loop moves toward its end, that no thread waits for another "
    "block, and that the grid is no larger than it needs to be",
    "crash": "./workbook run leaves a program that you can run under gdb",
    "assertion": "the assertion's condition was false",
    "exited-early": "return from the function: the checker has more to do after it",
    "output-flood": "print from one thread only, as in `if (i == 0) printf(...)`",
    "out-of-memory": "look for an allocation inside a loop, or a size that is far too large",
    "cuda-error": "wrap each CUDA call in CHECK to find the first one that fails",
    "stale-state": "something is left over from the call before: set up every variable and "
    "buffer anew on each call",
    # Memory
    "missing-guard": "the grid is rounded up, so some threads fall outside the data: compare each "
    "coordinate with its own size before using it",
    "past-end": "check the index, and the guard that should keep it inside",
    "before-start": "at the top and left edges, a neighbor's coordinate is negative",
    "elements-for-bytes": "CUDA's sizes are in bytes: multiply the count by sizeof the element",
    "shared-bounds": "size the shared array for every index that the block's threads use",
    "constant-bounds": "check the index against the size of the constant array",
    "local-bounds": "check the index against the size of the local array",
    "uninitialized": "cudaMalloc does not clear memory: write it before a kernel reads it",
    "uninitialized-shared": "shared memory starts as garbage: write every element that is read",
    "uninitialized-local": "a local variable starts as garbage: give it a value before its use",
    "cleared-too-late": "no thread is sure to run before the others: clear the result before the "
    "launch, with cudaMemset or a kernel of its own",
    "not-shared": "without __shared__, each thread has an array of its own, and sees nothing that "
    "the others put in theirs",
    "not-cleared": "cudaMalloc does not clear memory: set it to its starting value before adding",
    "pitch-ignored": "row y starts y * pitch bytes in, and holds only `width` elements",
    "host-pointer": "a kernel cannot reach host memory: give it a pointer from cudaMalloc",
    "device-pointer": "the host cannot reach device memory: copy it with cudaMemcpy",
    "bad-pointer": "check where this pointer came from, and that it has not been freed",
    "misaligned": "a vector load or store needs an address that is a multiple of its size",
    "copy-direction": "cudaMemcpy takes the target, then the source, then the matching direction",
    "copy-too-long": "the size must fit both the source and the target",
    "division-by-zero": "check the divisor for this case's values",
    # Order
    "missing-barrier": "put __syncthreads() between the writes and the reads",
    "missing-second-barrier": "put __syncthreads() after the reads, before the next writes",
    "divergent-barrier": "every thread of the block must reach the same __syncthreads()",
    "absent-lane": "keep the whole warp until the last shuffle, and let its spare lanes hold 0",
    "not-atomic": "use an atomic function, such as atomicAdd, where threads update one place",
    "global-race": "blocks run in any order, and no barrier spans them: read from one buffer and "
    "write to another, or split the work into two launches",
    "block-order": "a GPU starts blocks in any order: do what must come first, such as clearing a "
    "result, before the launch or in a launch of its own",
    "stream-race": "work on the same memory belongs in the same stream, or needs an event",
    "written-twice": "give each element to exactly one thread: check the index and the guard",
    "not-synchronized": "launches and asynchronous copies return at once: synchronize before the "
    "host uses the result",
    # The launch
    "block-too-large": "a launch is <<<blocks, threads>>>, with at most 1,024 threads a block: "
    "more data needs more blocks, not larger ones",
    "bad-launch": "check the numbers between <<< and >>>",
    "rounded-down": "round the count up, as in (n + size - 1) / size, and guard the spare threads",
    "partial-block": "in the last block, threads outside the data must add nothing to the result",
    "first-block-only": "launch enough blocks for all the data, and use blockIdx in the index",
    "sides-swapped": "x goes with width and y with height, in the grid, in the guard and in "
    "y * width + x",
    # The output
    "nothing-written": "launch the kernel, and have it store its result",
    "unwritten": "check that the grid covers the data, and that every path stores a result",
    "not-a-number": "look for 0 / 0, the root or logarithm of a negative, and unwritten memory",
    "transposed": "the element at column x of row y is at y * width + x",
    "flipped": "check which way each coordinate runs",
    "channels-swapped": "check the order of the channels within a pixel",
    "shifted": "check the offset between a thread's position and the element that it reads",
    "half-texel": "the center of texel i is at i + 0.5",
    "border": "check what the task says about neighbors outside the image",
    "tile-seams": "threads at the edge of a block need elements from beyond it: check the halo",
    "overflow": "compute in a wider type, and clamp before storing",
    "off-by-one": "check whether the task rounds or truncates, and where",
    "wrong-values": "work out that element by hand, and printf what its thread computes",
    "outgrown": "the cause is not known, only that it takes a large case to show: ask what this "
    "case has more of than the small ones, and whether each step of your code allows for that",
    # A whole program's ending and outputs
    "exit-status": "return 0 from main, and see what it printed for the reason that it gave up",
    "missing-output": "write each output where the task says, and close the file",
    "output-format": "give the output exactly the form that the task describes",
    "wrong-text": "compare what the program prints with the task, word by word",
    # The rules
    "no-kernel": "do the work in a __global__ function, launched with <<<blocks, threads>>>",
    "host-computed": "the kernels must do the work; the host only launches them and moves the "
    "arrays that the task names",
    "not-parallel": "give each thread a small part of the work, and launch many blocks",
    "input-changed": "write only to the output: the caller still needs its input",
    "launch-shape": "launch with the sizes that the task gives",
    "over-budget": "",
    "technique-unused": "",
}

#: The diagnoses that only Python can get.
PYTHON_ADVICE = {
    "exception": "./workbook run ID shows the whole traceback",
    "wrong-result-type": "the function's docstring says what it must return",
    "scalar-type": "give each scalar the kernel's type: np.float32(value) or np.int32(value)",
    "strided-view": "a kernel gets only the address of the first element: pass it the strides and "
    "use them, or make a contiguous copy. An output from empty_like has the view's order too",
}

#: The work was not done by parallel kernels, so that a right result earns nothing.
EVASIONS = ("no-kernel", "host-computed", "not-parallel")


@dataclass(frozen=True)
class Diagnosis:
    #: A key of ADVICE or PYTHON_ADVICE, or a name that the exercise declares.
    name: str
    #: What happened, in one sentence.
    message: str
    #: What to do next.
    help: str
    #: What the compiler or the simulator said, as it said it.
    detail: str = ""
    #: The line of the student's file, where one is to blame.
    line: int | None = None
    #: The file that holds that line, if the answer has several.
    file: str | None = None

    @property
    def evidence(self) -> str:
        """The detail, without the lines that repeat the message and the help."""
        repeated = tuple(filter(None, (self.message, self.help)))
        return "\n".join(line for line in self.detail.splitlines() if not line.endswith(repeated))


def diagnose(name: str, message: str, detail: str = "", line: int | None = None) -> Diagnosis:
    return Diagnosis(name, message, (ADVICE | PYTHON_ADVICE)[name], detail, line)
