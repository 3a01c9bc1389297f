// A result as it is being entered. A row is {player, score, team, tie, mate, won}; `tie` and `mate`
// join it to the row above, on the same place or in the same team.

export function sidesOf(rows) {
  const sides = [];
  for (const row of rows) {
    if (row.mate && sides.length) sides.at(-1).push(row);
    else sides.push([row]);
  }
  return sides;
}

// Each side's place. Scores give none: the league works those out.
export function placesOf(sides, mode) {
  let place = 1;
  return sides.map(([first], at) => {
    if (mode === "scores") return "";
    if (mode === "winner") return first.won ? 1 : 2;
    return (place = first.tie ? place : at + 1);
  });
}

// Team mates may have a score each, as in an imported match. Those who have none share the first one's.
export function fieldsOf(rows, mode) {
  const sides = sidesOf(rows);
  const places = placesOf(sides, mode);
  const labels = new Set();
  return sides.flatMap((side, at) => {
    let team = labels.has(side[0].team) ? "" : (side[0].team ?? "");
    for (let number = 1; side.length > 1 && (!team || labels.has(team)); number++) team = `Team ${number}`;
    labels.add(team);
    return side.flatMap((row) => {
      const score = mode === "winner" ? "" : row.score || side[0].score;
      return Object.entries({ player: row.player, place: places[at], score, team });
    });
  });
}

// Rows from the plain layout: player, place, score, team.
export function rowsFrom(results) {
  return results.map(({ player, place, score, team }, at) => {
    const above = results[at - 1];
    const mate = Boolean(team) && team === above?.team;
    const shared = mate && score === above.score;
    const tie = !mate && Boolean(place) && place === above?.place;
    return { player, team, mate, tie, score: shared ? "" : String(score ?? ""), won: Number(place) === 1 };
  });
}

// Best first by score, with equal scores tied. Without a score for each side, as they are.
export function byScore(rows, lowestWins) {
  const score = ([first]) => parseFloat(first.score.replace(",", ".")) * (lowestWins ? 1 : -1);
  const sides = sidesOf(rows);
  if (sides.some((side) => Number.isNaN(score(side)))) return rows;
  sides.sort((one, other) => score(one) - score(other));
  return sides.flatMap((side, at) => {
    const tie = at > 0 && score(side) === score(sides[at - 1]);
    return [{ ...side[0], tie, mate: false }, ...side.slice(1)];
  });
}

// What keeps the result from being saved, if anything.
export function lacking(rows, mode) {
  const sides = sidesOf(rows);
  if (sides.length < 2) return "Choose the players";
  if (mode === "scores" && sides.some(([first]) => !first.score.trim())) return "Type every score";
  return mode === "winner" && !sides.some(([first]) => first.won) ? "Mark who won" : "";
}
