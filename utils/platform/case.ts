/** The page or the file that a value was added from. */
export interface Place {
  title?: string;
  url?: string;
}

export interface Case {
  /** A UUID, which a case file keeps. */
  id: string;
  name: string;
  note: string;
  createdAt: number;
  changedAt: number;
  /** Whether what it keeps from the service is sample data. The first of it settles this, and no other kind joins it. */
  sample?: boolean;
  /** How many values it has, so that a list of cases need read none. Whatever stores a value keeps this right. */
  size?: number;
}
