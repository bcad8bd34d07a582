/** From the README of Salesforce's JARM. A JARM names a TLS stack, so other programs produce these too. */
export const JARM_TOOLS = new Map<string, { name: string; others?: string }>([
  ['07d14d16d21d21d07c42d41d00041d24a458a375eef0c576d23a7bab9a9fb1', { name: 'Cobalt Strike' }],
  ['07d14d16d21d21d00042d43d000000aa99ce74e2c6d013c745aa52b5cc042d', { name: 'Metasploit' }],
  ['22b22b09b22b22b22b22b22b22b22b352842cd5d6b0278445702035e06875c', { name: 'TrickBot' }],
  ['1dd40d40d00040d1dc1dd40d1dd40d3df2d6a0c2caaa0dc59908f0d3602943', { name: 'AsyncRAT' }],
  [
    '29d21b20d29d29d21c41d21b21b41d494e0df9532e75299f15ba73156cee38',
    { name: 'Merlin', others: 'hundreds of popular sites' },
  ],
]);
