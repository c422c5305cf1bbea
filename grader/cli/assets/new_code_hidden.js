const { sizes } = require('../../exercise');

sizes(['nothing.txt']).catch(error => console.log(error.code));
