console.log('yew');

export const tree = 'fig';
