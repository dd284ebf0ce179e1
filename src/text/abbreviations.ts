import { list, matchesAt } from "./patterns.js";

const withCapitals = (words: string): string[] => list(words).flatMap((word) => [word, word.toUpperCase()]);

/** Abbreviations that stand before a name. */
export const TITLES = new Set(
  withCapitals(`Mr Mrs Ms Mx Messrs Mme Mmes Mlle Dr Drs Prof Profs Asst Assoc Rev Revd Fr Msgr Hon Rt Gen Col Lt Lieut
    Maj Capt Cmdr Cdr Adm Brig Sgt Cpl Pvt Pte Pfc Spc Det Insp Supt Const Ofc Gov Sen Sens Rep Reps Pres Amb Atty
    Cllr Cllrs Ald Commr Engr Smt Sra Srta Mt Ft Ste
    Adj Dep Sec Secy Dir Mgr Treas Cpt Cdre Flt Sqn Ens Ven Abp Adv Ing Dott Wm Chas Thos Geo Jas Benj`),
);

/** Abbreviations that lead into what follows, and so never end a sentence. */
export const LEADING = new Set([
  ...withCapitals("vs cf viz approx e.g i.e"),
  ...list("v Cf Approx E.g I.e eg ie incl excl esp a.k.a"),
]);

/** Abbreviations that close a phrase, so that the capital after one often opens a sentence. */
export const CLOSING = new Set([
  ...withCapitals(`Inc Corp Co Ltd Bros Jr Sr Esq Ave Blvd Rd Ph.D a.m p.m
    Ala Ariz Calif Colo Conn Fla Ga Kan Ky Md Mich Minn Neb Nev Okla Tenn Va Vt Wis Wyo
    etc al ft lb lbs oz hrs yrs`),
  ...list("co inc ltd corp Cos Plc Bhd S.A N.V L.P L.L.C D.C"),
]);

const OTHERS = new Set([
  ...withCapitals(`Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Tue Tues Thu Thur Thurs Fri
    St Dept Univ Assn sq govt dept`),
  ...list(`st ave Pty Intl Natl Inst Acad Hosp Mfg Cir Supp Suppl Proc spp sp subsp ibid Ibid resp eds Eds
    misc tbsp tsp`),
]);

/** Ordinary words or names too, so abbreviations only before a number: "No. 5", but "I said no. She left." */
const NUMBERED = new Set([
  ...withCapitals("No Nos Vol Vols Fig Figs Art Arts Secs Ch Chap Eq Eqs Eqn Eqns Ref Refs Tab Sect Para Rs"),
  ...list(`no nos vol vols fig figs art sec ch chap eq eqs ref refs sect para paras pp p Pp n nn c ca b d fl pt cl
    Cl op Op ed ext Ext tel Tel Apt apt Rm Nr nr est Est max Max min Min avg ver Ver Ex Exh Thm Def Prop Lem Cor Alg
    Sch Subsec subsec Doc Dkt Res Ord Ser Ep Mon Wed Sat Sun Rte Hwy
    Re Rp Tk Sh Shs Ksh KSh Kshs KShs Tsh TSh Ush USh Ugx Kr kr Dkr Nkr Skr Dh Dhs Nu Rf Bs Gs Php Fl Sfr SFr Br Rmb`),
]);

/** The words of the names of courts, codes, reporters and journals. They are abbreviations only within a citation. */
const CITED = new Set(
  list(`Fed Reg Regs Stat Stats App Ct Civ Crim Evid Bankr Pub Ann Cong Sess Rec Comp Admin Amend Const Dist Div Sup
    Super Ed Eng Cas Ch Ex Rptr Jud Leg Legis Res Bus Prof Ins Lab Fin Pen Fam Gov Educ Veh Prob Prac Rem Cons Envtl
    Cal Tex Ill Mass Pa Wash Del Ind Ark Ore Or Miss Mo La Me Mont Haw So Harv Stan Colum Chi Geo Int Am Br Brit Eur
    Sci Soc Med Biol Chem Phys Lett Math Psychol Econ Ecol Mol Clin Exp Appl Environ Comput Conf Trans Bull Nat Annu`),
);

const AMID_PROSE = /(?<=\p{Ll}\s[A-Z]{2,6})\.(?:\s{1,9}["“]?(?:\p{Lu}\p{Ll}|[AI] )|\s{0,9}$)/uy;
const NUMBER_AHEAD = /\.\s{0,2}(?:[([]?(?:[A-Z]\.?)?\d|§|[IVX]{2,4}\b)/y;
const YEAR_AHEAD = /\.\s(?:[A-Z][a-z]{2,8}\s|[A-Z]{3}|[$£€])?\d/y;
/** A number, a section, or the next word of a citation. */
const CITATION_AHEAD = /\.\s{0,2}(?:[\d§&]|(?:[A-Z][a-z]{2,12} )?(?:Code|Laws?)\b|([A-Z][a-z]{0,7})\.)/y;
const ABBREVIATION_BEHIND = /(?<=\b[A-Z][a-z]{0,6}\. [A-Z][a-z]{0,6}\. )/y;
const CITATION_BEHIND = /(?<=(?:\d|[A-Za-z]\.|\(|Code) ?)/y;

/** Whether a word, which a full stop follows at `end`, is an abbreviation that the stop belongs to. */
export function isAbbreviation(word: string, text: string, end: number): boolean {
  // In capitals a title may be an acronym, as "SEC" and "MS" are amid ordinary prose.
  if (TITLES.has(word) && /^[A-Z]+$/.test(word) && !/^(?:MRS?|DR)$/.test(word))
    return !matchesAt(AMID_PROSE, text, end);
  if (TITLES.has(word) || LEADING.has(word) || CLOSING.has(word) || OTHERS.has(word)) return true;
  if (NUMBERED.has(word) && matchesAt(/^[bcd]$/.test(word) ? YEAR_AHEAD : NUMBER_AHEAD, text, end))
    return true;
  if (CITED.has(word)) {
    if (matchesAt(ABBREVIATION_BEHIND, text, end - word.length) && word.length > 2) return true;
    const ahead = matchesAt(CITATION_AHEAD, text, end);
    const next = ahead?.[1];
    if (next !== undefined)
      return next.length === 1 || CITED.has(next) || OTHERS.has(next) || /^(?:Rev|Gen)$/.test(next);
    if (ahead && (!/\d/.test(ahead[0]) || matchesAt(CITATION_BEHIND, text, end - word.length))) return true;
  }
  // Before a comma a stop ends no sentence, as in "Northbrook, Ill., said".
  if (text[end + 1] === "," && /^[A-Z][a-z]{1,4}$/.test(word)) return true;
  if (/^[Ii]d$/.test(word)) return text.startsWith(". at ", end);
  // No word or name lacks a vowel, but for a few noises.
  return (
    /^[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{2,4}$/.test(word) && !/^(Hm|Mm|Sh|Ps|Pf|Br|Gr|Th|Pl|Zz)/.test(word)
  );
}
