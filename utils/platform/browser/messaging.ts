// The types by which a table of messages, each `[request, reply]`, becomes its handlers and its calls.

export type Nothing = undefined;

export type Handlers<Table extends Record<keyof Table, [unknown, unknown]>, Context> = {
  [Name in keyof Table]: (request: Table[Name][0], context: Context) => Table[Name][1] | Promise<Table[Name][1]>;
};

export type RequestOf<Entry extends [unknown, unknown]> = Entry[0] extends Nothing ? [] : [Entry[0]];
