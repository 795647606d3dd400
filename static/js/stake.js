// The button that opens a table names the stake that it will hold.
const field = document.querySelector("[name=stake]");
const button = document.getElementById("create");
const plain = button.textContent;

function showStake() {
  button.textContent = !field.disabled && field.valueAsNumber > 0 ? button.dataset.staked.replace("{stake}", field.valueAsNumber) : plain;
}

for (const event of ["input", "change"]) field.form.addEventListener(event, showStake);
addEventListener("pageshow", showStake);
showStake();
