"""One counter of an 8253, a clock at a time. It shares no code or method with hw/pit.py."""


class ModelCounter:
    def __init__(self, gate):
        self.gate = gate
        self.element = 0

    def program(self, access, mode, bcd):
        self.parts = {1: ["low"], 2: ["high"], 3: ["low", "high"]}[access]
        self.mode = mode & 3 if mode > 5 else mode
        self.bcd = bcd
        self.out = self.mode != 0
        self.register = self.latched = None
        self.written, self.reads = {}, 0
        self.load_next = self.running = self.may_fire = False

    def write(self, byte):
        if self.mode == 0:
            self.out = self.running = self.load_next = False
        self.written[self.parts[len(self.written)]] = byte
        if len(self.written) == len(self.parts):
            word = self.written.get("high", 0) * 256 + self.written.get("low", 0)
            self.register, self.written = word, {}
            if self.mode in (0, 4) or (self.mode in (2, 3) and not self.running):
                self.load_next = True

    def shown(self):
        return self.element

    def latch(self):
        if self.latched is None:
            self.latched = self.shown()

    def read(self):
        word = self.shown() if self.latched is None else self.latched
        part = self.parts[self.reads]
        self.reads = (self.reads + 1) % len(self.parts)
        if self.reads == 0:
            self.latched = None
        return word % 256 if part == "low" else word // 256

    def set_gate(self, level):
        if level > self.gate and self.mode in (1, 2, 3, 5) and self.register is not None:
            self.load_next = True
        if not level and self.mode in (2, 3):
            self.out = True
        self.gate = level

    def clock(self):
        if self.mode in (4, 5):
            self.out = True
        if self.load_next:
            self.element, self.load_next = self.register, False
            self.running = self.may_fire = True
            if self.mode == 1:
                self.out = False
            elif self.mode in (2, 3):
                self.out = True
        elif self.running and (self.gate or self.mode in (1, 5)):
            {2: self._divide, 3: self._square}.get(self.mode, self._count_once)()

    def _step(self):
        """In BCD, each digit that borrows becomes 9."""
        old, self.element = self.element, (self.element - 1) % 65_536
        for shift in range(0, 16, 4) if self.bcd else ():
            if old >> shift & 15:
                break
            self.element -= 6 << shift

    def _count_once(self):
        self._step()
        if self.element == 0 and self.may_fire:
            self.may_fire = False
            self.out = self.mode in (0, 1)

    def _divide(self):
        if self.element == 1:
            self.element = self.register
        else:
            self._step()
        self.out = self.element != 1

    def _square(self):
        step = 2 if self.element % 2 == 0 else 1 if self.out else 3
        for _ in range(step):
            self._step()
        if self.element == 0:
            self.element, self.out = self.register, not self.out
