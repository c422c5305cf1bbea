console.log('fir');
