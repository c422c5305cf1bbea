setTimeout(() => console.log('backup'), 400).unref();
setTimeout(() => console.log('download'), 200);
setTimeout(() => console.log('autosave'), 100).unref();
console.log('login');
