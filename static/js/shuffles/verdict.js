// Compares a finished game's commitment and words with this browser's own notes.

import { notes } from "./notes.js";

const { table, commitment, words } = document.getElementById("verdict").dataset;
const sighting = notes().find((each) => each.table === table);
const offered = notes().filter((each) => each.word && each.commitment === commitment);
const used = notes().find((each) => each.word && words.split(",").includes(each.word));

function seen() {
  if (sighting && sighting.commitment !== commitment) return "seen-another";
  if (used?.commitment === commitment) return "seen-before";
  return sighting ? "seen-later" : "seen-none";
}

document.getElementById(seen()).hidden = false;
document.getElementById(used ? "word-used" : offered.length ? "word-unused" : "word-none").hidden = false;

const noted = sighting ?? offered[0];
document.getElementById("noted").textContent =
  (noted ? ` --commitment ${noted.commitment}` : "") + (used ? ` --word ${used.word}` : "");
