let seat;
for (seat = 1; seat <= 2; seat++) {
  const ticket = seat;
  setTimeout(() => console.log(`seat ${seat}`), 0);
  setTimeout(() => console.log(`ticket ${ticket}`), 0);
}
