"""The rules of a two-player tournament, restated in plain loops. It imports nothing from Podium."""

import math
from collections import Counter
from itertools import combinations

import rustworkx

BYE = 0


def step(grade):
    return 30 - int(grade[:-1]) if grade[-1] == "k" else 29 + int(grade[:-1])


def nominal(level):
    return 100 * step(level) - 900 if level[-1] in "kd" else float(level)


def games_of(event, player, rounds):
    """For each round: the player's game and seat, or None."""
    found = []
    for number in range(rounds):
        games = event.rounds[number].games if number < len(event.rounds) else ()
        found.append(next(((g, g.players.index(player)) for g in games if player in g.players), None))
    return found


def away(entrant, number):
    return number in entrant.absent or (entrant.withdrawn_from and number >= entrant.withdrawn_from)


class Before:
    """Everyone's record after some rounds."""

    def __init__(self, event, rounds):
        self.event, self.rules, self.rounds = event, event.rules, rounds
        self.people = {entrant.number: entrant for entrant in event.entrants}
        self.record = {player: games_of(event, player, rounds) for player in self.people}
        self.score = {player: self.score_after(player, rounds) for player in self.people}

    def start(self, player):
        if self.rules.system != "mcmahon":
            return 0
        entrant = self.people[player]
        return (
            min(max(step(entrant.grade), step(self.rules.floor)), step(self.rules.bar)) + entrant.correction
        )

    def score_after(self, player, rounds):
        won = free = 0
        for number, entry in enumerate(self.record[player][:rounds], 1):
            if entry is None:
                free += self.rules.absence if away(self.people[player], number) else 0
            elif len(entry[0].players) == 1:
                free += self.rules.bye
            elif entry[0].points:
                won += entry[0].points[entry[1]]
        return self.start(player) + won + (math.floor(free) if self.rules.round_down else free)

    def duels(self, player):
        """The round, game, seat and opponent of each of a player's games."""
        entries = enumerate(self.record[player])
        return [(r, e[0], e[1], e[0].players[1 - e[1]]) for r, e in entries if e and len(e[0].players) == 2]

    def sos_terms(self, player):
        terms = [self.score[o] + g.handicap * (-1 if seat else 1) for _, g, seat, o in self.duels(player)]
        return terms + [self.start(player)] * (self.rounds - len(terms))

    def figures(self):
        terms = {player: self.sos_terms(player) for player in self.people}
        found = {}
        for player, own in terms.items():
            duels = self.duels(player)
            missed = self.rounds - len(duels)
            found[player] = {
                "score": self.score[player],
                "sos": sum(own),
                "sos1": sum(sorted(own)[1:]),
                "sos2": sum(sorted(own)[2:]),
                "sosos": sum(sum(terms[o]) for *_, o in duels) + missed * self.start(player) * self.rounds,
                "sodos": sum(t * g.points[seat] for t, (_, g, seat, _) in zip(own, duels, strict=False)),
            }
        return found

    def balance(self, player):
        return sum(-1 if seat else 1 for _, game, seat, _ in self.duels(player) if not game.handicap)

    def draws(self, player):
        """How often they were drawn up, and how often down."""
        leads = [self.score_after(player, r) - self.score_after(o, r) for r, _, _, o in self.duels(player)]
        return sum(lead < 0 for lead in leads), sum(lead > 0 for lead in leads)

    def macmakko(self):
        """The corrected ratings: a = start + replay(a) - a."""
        cap = math.inf if self.rules.bar == "none" else nominal(self.rules.bar)
        start = {
            p: min(nominal(e.grade) if e.rating is None else e.rating, cap) for p, e in self.people.items()
        }
        rounds = [
            [game for game in one.games if sum(game.points) == 1 and not game.forfeit]
            for one in self.event.rounds[: self.rounds]
        ]
        ratings = dict(start)
        while True:
            replayed = dict(ratings)
            for game in (game for games in rounds for game in games):
                white, black = (replayed[player] for player in game.players)
                boosted = black + (100 * game.handicap - 50 if game.handicap else 0)
                expected = 1 / (1 + (max(3300 - white, 1) / max(3300 - boosted, 1)) ** 7)
                for player, surprise in zip(game.players, (1, -1), strict=True):
                    own = replayed[player]
                    replayed[player] += ((3300 - own) / 200) ** 1.6 * surprise * (game.points[0] - expected)
                    replayed[player] += math.log(1 + math.exp((2300 - own) / 80)) / 5
            moves = {player: start[player] + replayed[player] - 2 * ratings[player] for player in start}
            if max(map(abs, moves.values())) < 1e-5:
                return ratings
            ratings = {player: ratings[player] + moves[player] / 2 for player in start}


def check_standings(event, rounds, table):
    before, rows = Before(event, rounds), table.to_dicts()
    assert sorted(row["number"] for row in rows) == sorted(before.people)
    if event.rules.system == "macmakko":
        expected = before.macmakko()
        assert all(abs(row["corrected"] - expected[row["number"]]) < 1e-3 for row in rows)
    expected = before.figures()
    for row in rows:
        assert {name: row[name] for name in expected[row["number"]]} == expected[row["number"]]
    keys = [tuple(round(row[name], 9) for name in event.rules.ranking) for row in rows]
    assert keys == sorted(keys, reverse=True)
    assert [row["rank"] for row in rows] == [keys.index(key) + 1 for key in keys]


class Judge:
    """Prices a round's pairings. `table` is the standings before it, which `check_standings` vouches for."""

    def __init__(self, event, number, table):
        self.before, self.rules, self.number = Before(event, number - 1), event.rules, number
        people, self.forbidden = self.before.people, event.forbidden
        self.players = [p for p in table["number"] if people[p].checked_in and not away(people[p], number)]
        self.by_rating = self.rules.system == "macmakko"
        self.exact = dict(table.select("number", "corrected").rows()) if self.by_rating else self.before.score
        self.level = {
            player: round(value) if self.by_rating else value for player, value in self.exact.items()
        }
        self.lowest = min((self.level[player] for player in self.players), default=0)
        self.met = Counter(
            frozenset(game.players) for one in event.rounds[: number - 1] for game in one.games
        )
        self.nodes = self.players + [BYE] * (len(self.players) % 2)

    def main(self, a, b):
        """Broken rules, and four times the squared gap."""
        if BYE in (a, b):
            gap = self.level[a + b] - self.lowest + (100 if self.by_rating else 1)
            return self.met[frozenset([a + b])], int(4 * gap**2)
        broken = self.met[frozenset([a, b])] + 3 * ((min(a, b), max(a, b)) in self.forbidden)
        return broken, int(4 * (self.level[a] - self.level[b]) ** 2)

    def group(self, player):
        return [other for other in self.players if self.level[other] == self.level[player]]

    def lesser(self, a, b):
        """Family, club and country; draws; seeding; colours."""
        if BYE in (a, b):
            return 0, 0, 2 * self.group(a + b)[::-1].index(a + b), 0
        a, b = sorted((a, b), key=self.players.index)
        one, other, group = self.before.people[a], self.before.people[b], self.group(a)
        top = b in group and self.players[0] in group and len(group) < len(self.players)
        shared = [
            getattr(one, n) != "" and getattr(one, n) == getattr(other, n)
            for n in ("family", "club", "country")
        ]
        apart = 4 if shared[0] else 0 if top else 2 if shared[1] else int(shared[2])
        draws = 0
        if b not in group:
            (a_up, a_down), (b_up, b_down) = self.before.draws(a), self.before.draws(b)
            draws = 2 * min(a_down, 3) + (a_down >= a_up) + 2 * min(b_up, 3) + (b_up >= b_down)
            seeding = group[::-1].index(a) + self.group(b).index(b)
        else:
            first, last = self.players.index(group[0]), self.players.index(group[-1])
            staying = group[first % 2 : len(group) - (last % 2 == 0)]  # the others play up and down
            i, j, half = group.index(a) - first % 2, group.index(b) - first % 2, len(staying) // 2
            way = self.rules.seeding if self.number <= self.rules.seeding_rounds else self.rules.late_seeding
            seeding = {
                "fold": abs(i + j - len(staying) + 1),
                "slip": abs(j - i - half),
                "random": (i < half) == (j < half),
            }[way]
        due = self.before.balance(a), self.before.balance(b)
        clash = min(*map(abs, due), 2) if due[0] * due[1] > 0 and not self.stones(a, b) else 0
        return apart, 0 if self.by_rating else draws, seeding, clash

    def strength(self, player):
        if self.by_rating:
            rating = round(self.exact[player])
        elif self.rules.handicap_by == "grade":
            rating = nominal(self.before.people[player].grade)
        else:
            rating = 100 * math.floor(self.level[player]) - 900
        return min(rating, nominal(self.rules.handicap_below))

    def stones(self, a, b):
        gap = abs(self.strength(a) - self.strength(b)) // 100
        return min(max(gap - self.rules.handicap_reduction, 0), self.rules.max_handicap)

    def total(self, pairs, price):
        return tuple(map(sum, zip(*(price(*pair) for pair in pairs), strict=True)))

    def best_main(self):
        """By rustworkx."""
        graph = rustworkx.PyGraph()
        graph.add_nodes_from(self.nodes)
        for i, j in combinations(range(len(self.nodes)), 2):
            broken, gap = self.main(self.nodes[i], self.nodes[j])
            graph.add_edge(i, j, 10**15 - 10**12 * broken - gap)
        matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        return self.total([(self.nodes[i], self.nodes[j]) for i, j in matching], self.main)

    def best_of_all(self):
        """By trying every pairing."""
        prices = {pair: self.main(*pair) + self.lesser(*pair) for pair in combinations(self.nodes, 2)}
        return min(self.total(pairs, lambda *pair: prices[pair]) for pairs in all_pairings(self.nodes))


def all_pairings(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in all_pairings([player for player in players[1:] if player != other]):
            yield [(players[0], other), *rest]


def check_round(event, number, table, forced):
    """`forced` says that the organiser was asked to accept a broken rule."""
    judge, games = Judge(event, number, table), event.rounds[number - 1].games
    pairs = [(*game.players, BYE)[:2] for game in games]
    assert sorted(player for pair in pairs for player in pair) == sorted(judge.nodes)
    duels = [game for game in games if len(game.players) == 2]
    assert [game.table for game in duels] == list(range(1, len(duels) + 1))
    for game in duels:
        white, black = game.players
        assert game.handicap == judge.stones(white, black)
        if game.handicap:
            assert judge.strength(white) > judge.strength(black)
        else:
            assert judge.before.balance(white) <= judge.before.balance(black)
    main = judge.total(pairs, judge.main)
    assert main == judge.best_main()
    assert forced == (main[0] > 0)
    if len(judge.nodes) <= 10:
        assert main + judge.total(pairs, judge.lesser) == judge.best_of_all()


def check_round_robin(event):
    players = [entrant.number for entrant in event.entrants if entrant.number in event.lots]
    for one in event.rounds:
        assert sorted(player for game in one.games for player in game.players) == sorted(players)
    duels = [game.players for one in event.rounds for game in one.games if len(game.players) == 2]
    assert Counter(map(frozenset, duels)) == dict.fromkeys(
        map(frozenset, combinations(players, 2)), event.rules.cycles
    )
    whites, blacks = (Counter(side) for side in zip(*duels, strict=True))
    assert all(abs(whites[player] - blacks[player]) <= event.rules.cycles % 2 for player in players)
