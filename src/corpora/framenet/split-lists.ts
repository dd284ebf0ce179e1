/** The test documents of Das and Smith (2011), used with both releases. */
export const TEST_DOCUMENTS = [
  "ANC__110CYL067",
  "ANC__110CYL069",
  "ANC__112C-L013",
  "ANC__IntroHongKong",
  "ANC__StephanopoulosCrimes",
  "ANC__WhereToHongKong",
  "KBEval__Brandeis",
  "KBEval__Stanford",
  "KBEval__atm",
  "KBEval__cycorp",
  "KBEval__parc",
  "KBEval__utd-icsi",
  "LUCorpus-v0.3__20000410_nyt-NEW",
  "LUCorpus-v0.3__AFGP-2002-602187-Trans",
  "LUCorpus-v0.3__IZ-060316-01-Trans-1",
  "LUCorpus-v0.3__SNO-525",
  "LUCorpus-v0.3__enron-thread-159550",
  "LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW",
  "Miscellaneous__Hound-Ch14",
  "Miscellaneous__SadatAssassination",
  "NTI__NorthKorea_Introduction",
  "NTI__Syria_NuclearOverview",
  "PropBank__AetnaLifeAndCasualty",
];

/** The dev documents that go with release 1.5 in Kshirsagar et al. (2015). */
export const DEV_DOCUMENTS_1_5 = [
  "ANC__110CYL068",
  "ANC__110CYL070",
  "ANC__EntrepreneurAsMadonna",
  "LUCorpus-v0.3__20000416_xin_eng-NEW",
  "LUCorpus-v0.3__20000420_xin_eng-NEW",
  "LUCorpus-v0.3__20000424_nyt-NEW",
  "LUCorpus-v0.3__602CZL285-1",
  "LUCorpus-v0.3__ENRON-pearson-email-25jul02",
  "NTI__Iran_Missile",
  "NTI__LibyaCountry1",
  "NTI__NorthKorea_NuclearOverview",
  "NTI__Taiwan_Introduction",
  "NTI__WMDNews_042106",
  "NTI__WMDNews_062606",
  "PropBank__LomaPrieta",
  "SemAnno__Text1",
];

/** In release 1.5, the opening sentences of this dev document are training data. */
export const CUT_DOCUMENT_1_5 = { document: "NTI__WMDNews_042106", trainingSentences: 39 };

/** The dev documents that go with release 1.7 in open-sesame (Swayamdipta et al. 2017). */
export const DEV_DOCUMENTS_1_7 = [
  "ANC__110CYL072",
  "KBEval__MIT",
  "LUCorpus-v0.3__20000415_apw_eng-NEW",
  "LUCorpus-v0.3__ENRON-pearson-email-25jul02",
  "Miscellaneous__Hijack",
  "NTI__NorthKorea_NuclearOverview",
  "NTI__WMDNews_062606",
  "PropBank__TicketSplitting",
];
