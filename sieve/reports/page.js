function light(event) {
  const mention = event.target.closest?.(".mention");
  if (!mention) return;
  for (const old of document.querySelectorAll(".lit")) old.classList.remove("lit");
  const same = `.mention[data-cluster="${mention.dataset.cluster}"]`;
  for (const other of mention.closest("article").querySelectorAll(same)) other.classList.add("lit");
  document.getElementById("reason").textContent = mention.dataset.reason;
}
document.addEventListener("mouseover", light);
document.addEventListener("focusin", light);
