// Adds up the ticked units as they are ticked. The server does the sum that counts.
"use strict";

function addUp() {
  const ticked = [...document.querySelectorAll("[data-points]:checked")];
  const points = ticked.reduce((sum, box) => sum + Number(box.dataset.points), 0);
  const total = document.getElementById("painted");
  if (total) total.textContent = Math.floor(points).toLocaleString("en");
}

document.addEventListener("change", addUp);
addEventListener("pageshow", addUp);
