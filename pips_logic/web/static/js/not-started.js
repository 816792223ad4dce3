// This imports nothing, so that it still runs when one of the other modules does not arrive.

document.getElementById("reload").onclick = () => location.reload();
