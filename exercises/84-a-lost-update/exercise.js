const fs = require('node:fs');

let waiting = 2;

function deposit(amount) {
  fs.readFile('balance.txt', 'utf8', (error, text) => {
    fs.writeFile('balance.txt', `${Number(text) + amount}`, () => {
      if (--waiting === 0) console.log(`balance: ${fs.readFileSync('balance.txt')}`);
    });
  });
}

fs.writeFileSync('balance.txt', '100');
deposit(10);
deposit(20);
