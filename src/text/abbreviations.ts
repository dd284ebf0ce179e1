const list = (words: string): string[] => words.trim().split(/\s+/);

/** Abbreviations that lead into what follows, and so never end a sentence. */
export const LEADING_ABBREVIATIONS = list(`
  Mr Mrs Ms Messrs Dr Prof Rev Hon Gen Col Lt Maj Capt Cmdr Adm Sgt Cpl Pvt Gov Sen Rep Pres Supt Mt Ft
  vs cf viz approx
`);

/** Abbreviations whose full stop may end the sentence as well. */
export const OTHER_ABBREVIATIONS = list(`
  Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Tue Tues Thu Thur Thurs Fri
  Inc Corp Co Ltd Bros Jr Sr St Ave Blvd Rd Dept Univ Assn Ph.D
  Ala Ariz Calif Colo Conn Fla Ga Kan Ky Md Mich Minn Neb Nev Okla Tenn Va Vt Wis Wyo
  etc al ft lb lbs oz sq hrs yrs govt dept
`);

/** Ordinary words too, so abbreviations only before a number: "No. 5", but "I said no. She left." */
export const NUMBERED_ABBREVIATIONS = list("No Nos no Vol vol Fig fig Art Sec Ch pp p");
