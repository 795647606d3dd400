// The offline page stands at the address that was asked for, so reloading is trying again.
addEventListener("online", () => location.reload());
document.getElementById("again").addEventListener("click", () => location.reload());
