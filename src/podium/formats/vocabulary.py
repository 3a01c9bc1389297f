"""The words that people put in headers. `headers` says how they combine."""


def word_set(words: str) -> frozenset[str]:
    """From words between blanks. An underscore stands for a blank within one."""
    return frozenset(word.replace("_", " ") for word in words.split())


def _by_word(groups: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in groups.items() for word in (meaning, *words.split())}


# Each word under the one that stands for it in ROLES and FAMILIES: in lower case, without accents.
SYNONYMS = _by_word(
    {
        "player": "players p spieler spielerin joueur jugador giocatore speler jogador pelaaja gracz spiller "
        "spelare игрок 選手 プレイヤー 玩家",
        "entrant": "entrants driver drivers rider racer fighter boxer wrestler bot bots agent model engine "
        "competitor competitors participant participants contestant athlete runner golfer horse skater pilot "
        "person user username nickname nick handle member members who teilnehmer fahrer lineup "
        "account summoner zawodnik hrac",
        "name": "names nom nombre nome naam navn namn nimi имя 名前 氏名 姓名",
        "surname": "nachname",
        "team": "teams t side club pair squad mannschaft equipe equipo squadra",
        "id": "uuid uid guid pin",
        "no": "nr num number nummer numero",
        "match": "matches matchup race heat play partie partida partita hanchan fixture bout contest pod",
        "game": "spiel jeu juego gioco spel jogo boardgame",
        "date": "dates datum fecha data dato datetime pvm дата 日付 日期",
        "time": "uhrzeit heure hora kickoff",
        "timestamp": "zeitstempel horodateur created",
        "year": "jahr",
        "season": "saison temporada",
        "event": "tournament tourney competition turnier tournoi torneo",
        "round": "rd runde ronde ronda matchday spieltag",
        "table": "tisch board court lobby room",
        "venue": "location track map course circuit",
        "score": "scores scored scoreline puntuacion punteggio счет 得点 点数 素点",
        "points": "point pts pt punkte puntos punti punten pontos poang pisteet punkty очки",
        "vp": "vps siegpunkte",
        "goals": "goal tore buts goles runs",
        "sets": "frames legs satze",
        "place": "places placement placing placed platz platzierung rang puesto posicion plaats sija место "
        "順位 着順 miejsce poradi",
        "position": "pos",
        "finish": "finishing finished",
        "rank": "ranks ranking rankings standing standings rk",
        "result": "results res outcome ergebnis resultat resultado risultato uitslag wynik",
        "win": "won victory gewonnen sieg",
        "draw": "drawn tie tied",
        "seat": "seating wind sitz",
        "colour": "color farbe corner",
        "rating": "elo gor mu",
        "deviation": "sigma",
        # Sides
        "winner": "winners winning victor champion sieger gewinner gagnant vainqueur ganador vincitore "
        "winnaar vencedor gold",
        "loser": "losers losing lose lost looser defeated verlierer perdant perdedor verliezer last",
        "home": "host hosts heim local domicile thuis casa",
        "away": "visitor visitors visiting guest guests road gast auswarts visitante exterieur uit",
        "opponent": "opponents opp against versus vs gegner opposition challenged defendant",
        "challenger": "",
        "east": "ton 東 東家",
        "south": "南 南家",
        "west": "西 西家",
        "north": "北 北家",
        "white": "weiss blanc blancs blancas",
        "black": "schwarz noir noirs negras",
        "red": "rot",
        "blue": "blau",
        # Members of a side
        "partner": "teammate mate",
        "defence": "defense defender def back goalie keeper",
        "offence": "offense attack attacker striker forward front off",
    }
)
PLURALS = word_set(
    "players entrants drivers bots competitors participants members names winners losers opponents lineup"
)

# Whole headers that are no sum of their words
IDIOMS = {
    "fthg": "home goals",
    "ftag": "away goals",
    "hg": "home goals",
    "ag": "away goals",
    "ftr": "result",
    "g": "goals",
    "gf": "goals",
    "ga": "opponent goals",
    "pf": "points",
    "pa": "opponent points",
    "w l": "result",
    "wl": "result",
    "w l d": "result",
    "w d l": "result",
    "win loss": "result",
    "win lose": "result",
    "won lost": "result",
    "home away": "seat",
    "winner tie": "winner",
    "loser tie": "loser",
    "home neutral": "home",
    "visitor neutral": "away",
    "other players": "losers",
    "others": "losers",
    "runner up": "2nd",
    "runners up": "2nd",
    "silver": "2nd",
    "bronze": "3rd",
    "first name": "forename",
    "given name": "forename",
    "vorname": "forename",
    "last name": "surname",
    "family name": "surname",
    "victory points": "vp",
    "kick off": "time",
    "full time": "score",
    "ft": "score",
}

FILLERS = word_set("the of an in on at by for is was were did has what which your my end full ft")
ORDINALS = {
    word: number
    for number, word in enumerate(
        ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"), 1
    )
}
MEMBERS = ("partner", "defence", "offence")

# Sides that play one another, in seat order
FAMILIES = {
    "home and away": ("home", "away"),
    "winds": ("east", "south", "west", "north"),
    "colours": ("white", "black", "red", "blue", "green", "yellow", "orange", "brown", "purple"),
    "left and right": ("left", "right"),
    "player and opponent": ("challenger", "opponent"),
    "finishing order": ("winner", "loser"),
}

# What a column holds, by the words left in its header, in any order. Earlier phrases are preferred.
ROLES = {
    "player": "player, player name, entrant name, entrant, display name, name, entrant ref, player entrant",
    "forename": "forename",
    "surname": "surname",
    "player_id": "player id, entrant id, team id",
    "team": "team, team name, team no",
    "match": "match, match id, match no, game no, game id, game match, game key, match key, game code, "
    "match code, table id, id, no, match ref",
    "game": "game, game name, game title, game played, title",
    "date": "date, date played, date time, date start, date utc, event date, played, when, day, start time, "
    "timestamp, timestamp utc",
    "time": "time, time day, time utc",
    "year": "year",
    "month": "month",
    "season": "season",
    "event": "event, event name, event id, match name, session, session no, session id",
    "round": "round, round no, week, week no",
    "table": "table, table no, group",
    "venue": "venue, venue name",
    "place": "place, position order, finish place, final place, finish position, final position, finish, "
    "finish order, final rank, position, rank, position text",
    "score": "score, final score, total score, final points, total points, final vp, total vp, points, vp, "
    "win points, total win points, final win points, score points, raw score, "
    "goals, goals score, total goals, sets, "
    "sets win, games win, total, final, net score, wins",
    "result": "result, final result, win, win flag",
    "draw": "draw",
    "seat": "seat, seat no, seat order, seat position, turn order, turn position, start position, "
    "starting position, starting order, starting seat, player order",
    "colour": "colour",
    "neutral": "neutral, neutral venue, neutral site",
    "rated": "rated, ranked",
    "lowest_wins": "lowest wins",
    "handicap": "handicap",
    "grade": "grade",
    "class": "class",
    "rating": "rating, start rating, starting rating, initial rating, current rating",
    "games": "games, games played",
    "deviation": "deviation, rating deviation",
    "volatility": "volatility",
}

# A header with one of these is about the match, and is not somebody's name.
NOT_NAMES = word_set(
    "average avg mean median sum total totals check checksum diff difference margin spread highest lowest "
    "high low best worst count size length duration minutes mins hours seconds turn turns rounds hands moves "
    "laps note notes comment comments remark remarks expansion expansions version variant mode type scenario "
    "level index unnamed column row weekday attendance pot stake stakes prize fee buy target limit wins "
    "losses draws player entrant name team match game games date time year month day season event round week "
    "table venue score points vp goals place position rank result rating id no rownames rowid"
)
