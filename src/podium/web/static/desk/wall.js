// Sets the wall display in the largest type that fits, and turns its pages if even the smallest does not.

const TURN = 10000; // ms
const SIZES = [4.4, 3.8, 3.3, 2.9, 2.6, 2.3]; // in hundredths of the screen's height
let page = 0;

const board = () => document.getElementById("board");
const pages = () => Math.ceil((board().scrollWidth - 2) / board().clientWidth);

function fit() {
  for (const size of SIZES) {
    board().style.fontSize = `min(${size}vh, 5vw)`;
    if (pages() <= 1) break;
  }
  turnTo(page);
}

function turnTo(number) {
  page = number % pages();
  board().scrollLeft = page * board().clientWidth;
  document.getElementById("turning").textContent = pages() > 1 ? `Page ${page + 1} of ${pages()}` : "";
}

for (const event of ["resize", "renewed"]) addEventListener(event, fit);
document.getElementById("full-screen").addEventListener("click", () => document.documentElement.requestFullscreen?.());
setInterval(() => turnTo(page + 1), TURN);
fit();
