import { list } from "./patterns.js";

/**
 * The commonest words of languages that are written in the Latin alphabet. Near relatives share a list. A word that
 * English has too counts for less, and only beside one that it does not have.
 */
const COMMON_WORDS = {
  German: `der die das den dem des ein eine einen einem einer eines und oder aber nicht kein keine ist sind war waren
    wird werden wurde wurden hat haben hatte habe bin kann können muss soll will ich du er sie es wir ihr mich mir sich
    uns ihm ihn mein meine sein seine ihre in im an am auf aus bei mit nach von vom vor zu zum zur für über um durch
    gegen dass wenn weil als wie was wer wo auch noch nur schon sehr so man hier heute diese dieser dieses alle viele
    mehr gut nichts gestern jetzt dann doch bitte danke dies beim ins ab unter nach ohne seit bis zwischen
    sollte konnte könnte würde gibt gab kam ging geht sagte sagt macht immer wieder nie etwas zwei drei einige jeder
    seinen seiner seinem ihren ihrer ihrem meinen meiner unser unsere diesem diesen damit denn sondern warum dort ganz
    ja nein leider gibt hatten worden müssen wollen`,
  Dutch: `de het een en of maar niet geen is zijn was waren wordt worden werd heeft hebben had heb kan moet zal ik je jij
    hij zij ze we wij mijn haar hun in op aan van voor met naar uit bij om te door over tot dat die dit deze als wat ook
    nog er al wel zeer veel nie vir ek hulle geen deze
    dan dus nu hier daar zich zijn kunnen moeten zou zo meer alleen tegen onder tussen na toen omdat ons onze u uw hem
    gaat gisteren vandaag`,
  French: `le la les un une des du de et ou mais ne pas est sont était été être a ont avait ai avons avez suis fait peut je
    tu il elle on nous vous ils elles se me ce cet cette ces mon ma mes son sa ses leur notre votre à au aux en dans sur
    pour par avec sans chez que qui où quand comme si très plus tout tous bien aussi y l' d' qu' n' c' j' s' hier merci aucun aucune
    plusieurs entre vers depuis après avant encore jamais rien lui moi toi nos vos leurs sera doit faire dit deux`,
  Spanish: `el la los las un una unos de del al y o pero no es son era fue está están ser ha han hay tiene puede yo él ella
    se me le lo nos su sus mi este esta esto ese a en con por para sin sobre entre desde hasta que qué como cuando donde
    porque si muy más ya también todo todos ayer hoy gracias els amb per és i`,
  Portuguese: `o a os as um uma de do da dos das no na nos nas ao e ou mas não é são foi era está ser tem há pode eu ele ela
    eles você se me seu sua meu minha este esta isso em com por pelo pela para sem que como quando muito mais já também
    ontem hoje`,
  Italian: `il lo la i gli le un uno una di del della dei delle al alla ai nel nella sul dal e o ma non è sono era stato
    essere ha hanno ho può io lui lei noi si mi ci suo sua mio questo questa a da in con su per tra che chi come
    quando perché se molto più anche tutti ieri oggi l' dell' all' un'`,
  Romanian: `și şi în la de pe cu din pentru nu este sunt a au fost un o care că ce se să mai dar sau al lui acest fi poate`,
  Latin: `et in est non ad cum ut sed qui quae quod ex de sunt esse enim autem atque ab per si nec hoc sit eius`,
  Scandinavian: `och og att at det den de en ett et är er var har hade havde blev ble kan ska skal vil inte ikke jag jeg du han
    hon hun vi på i av af för for med till til från fra om som men eller sig seg så mycket meget mye dette detta denne denna skall må ved vid efter etter kun bare ingen noe noget något
    hvor hvis når när också også där der sin sitt mig meg oss være vara blir að ekki við sem`,
  Finnish: `ja on ei oli ovat ole se että kun mutta tai jos niin kuin myös hän minä me he tämä joka mitä voi vain nyt kanssa
    ning või kui see ka`,
  Polish: `i w z na do nie to się jest są był była być że o a po od za dla przez jak ale czy co ten tak już tylko bardzo może
    lub oraz jego`,
  Czech: `a i v ve na se sa si je jsou jsem byl byla bylo není nie to že s z ze do o k pro pre po od za ale jak ako nebo alebo
    který tak také u su da ne nije bio kao ili koji što sam će ki in`,
  Hungarian: `a az egy és hogy nem is van volt meg de csak már még ez azt mint vagy nagyon ha el kell`,
  Turkish: `bir ve bu şu da de için ile ama çok daha değil var yok sen o biz ne gibi olarak en mi veya sonra her`,
  Indonesian: `yang dan di ke dari ini itu untuk dengan tidak ada adalah akan pada saya kami kita mereka dia sudah telah juga
    atau dalam oleh bisa dapat karena`,
  Tagalog: `ang ng mga sa na at ay si ni ako siya ko mo hindi ito para may kami sila niya`,
  Swahili: `na ya wa kwa ni za la katika cha kuwa hii lakini sana kama huo yake watu`,
  Vietnamese: `và là của có không được trong cho tôi một các những này với người đã khi`,
};

/** For each word, the languages that it is common in. */
export const LANGUAGES_OF = new Map<string, string[]>();
for (const [language, words] of Object.entries(COMMON_WORDS))
  for (const word of new Set(list(words)))
    LANGUAGES_OF.set(word, [...(LANGUAGES_OF.get(word) ?? []), language]);
