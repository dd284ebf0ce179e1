// What a word implies about the event that it governs. The classes follow Karttunen (1971) and Nairn et al. (2006).

export type Implication =
  /** The event happened just if this did: "managed to sell", "completed the sale". */
  | "implies"
  /** The event happened just if this did not: "failed to sell". */
  | "reverses"
  /** The event has not happened, or not yet: "agreed to sell", "denied selling", "called off the sale". */
  | "withholds"
  /** The event is taken for granted, even under negation: "did not know that it sold". */
  | "presupposes"
  /** Somebody vouches for the event: "said that it sold". */
  | "reports";

/** How the event is expressed: by an infinitive or a gerund, by a finite clause, or by a noun. */
export type Complement = "infinitive" | "clause" | "noun";

/** A verb with a particle is written with an underscore. A noun or an adjective may govern an event too. */
function table(classes: Partial<Record<Implication, string>>): Map<string, Implication> {
  return new Map(
    (Object.keys(classes) as Implication[]).flatMap((implication) =>
      classes[implication]!.split(/\s+/).map((lemma) => [lemma, implication] as const),
    ),
  );
}

/** These withhold an event however it is expressed. */
const WITHHOLDING = `plan intend agree propose offer seek want wish hope expect attempt try promise threaten pledge vow
  consider contemplate explore study discuss negotiate weigh mull recommend urge request demand authorize authorise
  approve schedule prepare aim anticipate forecast predict fear imagine dream pretend deny doubt dispute refute rule_out
  agreement proposal bid option intention intent talk discussion negotiation approval permission possibility prospect
  rumor rumour speculation effort chance opportunity threat desire`;

const GOVERNORS: Record<Complement, Map<string, Implication>> = {
  infinitive: table({
    implies:
      "manage bother dare happen succeed remember begin start continue keep finish end_up go_on force cause able",
    reverses: "fail forget neglect omit hesitate avoid refrain unable",
    withholds: `${WITHHOLDING} refuse decline prevent block bar ban prohibit forbid discourage need ask advise invite encourage
      vote commit undertake apply strive wait mean look think suppose go about due set likely unlikely ready willing unwilling
      eager keen poised interested yet right pact accord deal contract letter decision failure refusal
      order require conspire plot short acquit clear exonerate innocent`,
    presupposes: "regret admit enjoy stop quit apologize apologise thank glad sorry",
    reports:
      "say claim allege report believe accuse suspect seem appear charge indict convict guilty suspicion allegation",
  }),
  clause: table({
    withholds: `wish hope expect propose recommend urge request demand ask wonder anticipate forecast predict fear imagine
      dream pretend deny doubt dispute refute suppose possible impossible unlikely false untrue unclear possibility rumor rumour
      speculation denial`,
    presupposes:
      "know realize realise regret discover learn notice forget remember find_out aware glad sorry surprised fact",
    reports: `say tell state announce report add claim allege argue insist maintain write explain note confirm admit acknowledge
      disclose reveal testify declare warn complain charge contend assert suggest indicate show prove find think believe
      feel guess suspect assume estimate hear understand seem appear mean true sure certain evidence allegation`,
  }),
  noun: table({
    implies:
      "complete completion close closing finalize finalise conclude consummate finish make carry_out conduct effect execute",
    reverses: "avoid avert",
    withholds: `${WITHHOLDING} cancel call_off drop abandon terminate withdraw reject block scrap postpone delay suspend veto
      oppose prevent halt shelve abort thwart foil refuse decline back_out pull_out walk_away fall_through collapse fail await
      clear pursue finance need require ask call vote subject pending contingent conditional cancellation termination letter pact accord
      acquit`,
    reports:
      "announce report confirm disclose allege claim accuse charge indict convict guilty suspicion allegation",
  }),
};

/** What a noun's own modifier says of its event. */
const MODIFIERS = table({
  withholds: `proposed planned possible potential pending prospective future intended expected anticipated contemplated
    attempted failed aborted abortive unsuccessful cancelled canceled abandoned rumored rumoured upcoming forthcoming impending
    imminent eventual threatened scheduled tentative hypothetical likely any`,
  presupposes: "completed recent previous earlier past successful",
  reports: "alleged reported suspected supposed apparent",
});

/** What an adverb says of its verb's event. */
const ADVERBS = table({
  withholds: "almost nearly hopefully",
  reports: "allegedly reportedly supposedly apparently perhaps maybe probably possibly",
});

/** These may speak of what is past as well as of what is planned. */
const TOPICAL = /^(discuss|discussion|talk|study|explore|ask|speculation|rumou?r|acquit|falsely|wrongly)$/;
/** What is spoken of mostly after it has happened. */
const MISHAPS =
  /^(attack|bombing|shooting|killing|murder|assault|robbery|theft|death|injury|crash|collision|explosion|collapse|failure|defeat|loss|outbreak|flood|riot|war|disappearance)$/;

/** Whether a governor says nothing of a known event: "discussed the attack", unlike "discussed the merger". */
export function isOnlyTopic(noun: string, governor: string): boolean {
  return TOPICAL.test(governor) && MISHAPS.test(noun);
}

export function implicationOf(governor: string, complement: Complement): Implication | undefined {
  return GOVERNORS[complement].get(governor);
}

export function implicationOfModifier(form: string, modifiesNoun: boolean): Implication | undefined {
  return (modifiesNoun ? MODIFIERS : ADVERBS).get(form.toLowerCase());
}
