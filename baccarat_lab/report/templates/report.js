// Show the charts of the systems that are ticked.
function showChosen() {
  const ticked = [...document.querySelectorAll("#choice input:checked")];
  const systems = ticked.map(box => box.value);
  for (const figure of document.querySelectorAll("figure")) {
    const own = figure.dataset.systems?.split(" ");
    figure.hidden = own ? !own.some(system => systems.includes(system)) : !systems.length;
    if (own?.length !== 1 && !figure.hidden) figure.querySelector("lab-chart").setAttribute("systems", systems.join(" "));
  }
  document.querySelector("#chosen").textContent = ticked.map(box => box.parentNode.textContent).join(", ") || "none";
}

const choice = document.querySelector("#choice");
choice.addEventListener("change", showChosen);
addEventListener("click", event => { if (!choice.contains(event.target)) choice.open = false; });
addEventListener("keydown", event => { if (event.key === "Escape") choice.open = false; });
addEventListener("beforeprint", () => document.querySelectorAll("details.more").forEach(more => { more.open = true; }));
showChosen();
