"""Games that draw and declare no secrets. Only `face_down` hides what it drew."""

import teban


class FaceUp(teban.Game):
    id, seats, chance = "face_up", ("a", "b"), True

    def start(self):
        self.card, self.is_over = self.choice(range(1, 100)), False

    def legal(self, seat):
        return ["stop"]

    def apply(self, seat, action):
        self.is_over = True

    def outcome(self):
        return teban.Outcome([0], "STOPPED") if self.is_over else None

    def view(self, seat):
        return [teban.row([teban.card(self.card)])]


class FaceDown(FaceUp):
    id = "face_down"

    def view(self, seat):
        return [teban.row([teban.card(self.card if seat == 0 else None)])]


class Toss(FaceDown):
    """Its draw only picks who begins."""

    id = "toss"

    def start(self):
        self.card, self.is_over, self.turn = 1, False, self.choice([0, 1])


if __name__ == "__main__":
    teban.serve(FaceUp, FaceDown, Toss)
