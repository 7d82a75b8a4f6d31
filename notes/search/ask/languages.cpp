#include "notes/search/ask/languages.h"

#include <array>
#include <string>
#include <unordered_map>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/words/folded_text.h"

namespace vc::notes {
namespace {

constexpr auto kLanguages = std::to_array<Language>({
    {"english", "the and with that this",
     "a about am an any anything are as at be been being but by can could d did do does doing for "
     "from had has have he her him his how i if in into is it its ll m me my of on or our re s "
     "shall she should so some such t than their them then there these they those to us ve was we "
     "were what when where which who whom whose why will would you your"},
    {"german", "und der nicht ist mit eine auf",
     "aber als am an auch aus bei bin das dass dem den des die du ein einem einen einer er es für "
     "gibt habe haben hat ich ihr im in kann man mein meine meinen mich mir nach oder sich sie "
     "sind "
     "über um uns von wann war warum was welche welcher welches wer werden wie wir wird wo zu zum "
     "zur"},
    {"french", "les est une dans pour avec du sont",
     "à ai au aux c ce ces cette combien comment d de des elle en et faut il ils j je l la le ma "
     "me "
     "mes mon ne nous on ont ou par pas peut pourquoi qu quand que quel quelle quelles quels qui "
     "quoi s sa se ses son sur un vous y",
     "ées ée ités ité ière ières èrent"},
    {"spanish", "el los las del y pero hay",
     "a al como con cual cuales cuando cuanto de donde en es esta este fue ha he la le lo me mi "
     "mis "
     "o para por puedo que quien se sobre son su sus un una yo",
     "ción sión ía ías ían ió"},
    {"portuguese", "não uma são em você também ao foi",
     "a as com como da das de do dos e eu me meu minha na nas no nos o onde os ou para por porque "
     "posso qual quais quando quanto que quem se sobre um",
     "ção ções ão ões ência ências ável"},
    {"italian", "che della gli di sono nel alla",
     "a al chi come con cosa da dei del delle dove e ha ho i il in io l la le lo mi mia mio non o "
     "per perché posso qual quale quali quando quanto si su un una",
     "ità"},
    {"dutch", "het een niet voor zijn ook",
     "aan bij dat de die dit en er heb heeft hoe ik in is je kan met mijn naar of om op over te "
     "van "
     "waar waarom wanneer was wat we welke wie"},
    {"swedish", "och att inte är jag från",
     "av de den det du en ett för har hur i kan man med min när om på som till vad var varför vem "
     "vi vilka vilken"},
    {"danish", "og ikke af hvad efter noget",
     "at de den det du en er et for har hvem hvilke hvilken hvor hvordan hvorfor hvornår i jeg kan "
     "med min om på som til vi"},
    {"norwegian", "og ikke av hva etter noe",
     "å at de den det du en er et for har hvem hvilke hvilken hvor hvordan hvorfor i jeg kan med "
     "min når om på som til vi"},
    {"finnish", "että ovat mutta myös oli kanssa",
     "ei ja kuinka kuka miksi mikä milloin minä minun missä miten mitä on se tai"},
    {"hungarian", "hogy egy az nem vagy",
     "a én és ez hogyan hol is ki meg melyik mi miért mikor mit van"},
    {"romanian", "și pentru este sunt din",
     "a am care când ce cine cu cum de eu în la o pe sau se un unde"},
    {"turkish", "bir için bu ile olarak değil",
     "ben da de hangi kim mi mı nasıl ne neden nedir nerede ve veya"},
    {"catalan", "amb els això però dels",
     "a com de del el en és i la les on per qual quan què qui un una", "ció"},
    {"indonesian", "yang dengan untuk tidak dari",
     "adalah apa atau bagaimana dan di ini itu kapan ke mana mengapa pada saya siapa"},
    {nullptr, "się jest oraz że przez",
     "a co czy dla dlaczego do gdzie i jak jaki jakie kiedy kto na nie o od po to w z"},  // Polish
    {nullptr, "jsou jsem také nebo který",
     "a co do jak jaký je k kde kdo kdy na o pro proč s se to v z že"},  // Czech
    {"russian", "",
     "а бы был была были было в во вы где для до его ее если есть же за зачем и из или их к как "
     "какая какие какой когда кто ли мне мои мой моя мы на не но о об он она они от по почему при "
     "с сколько со так то у что это я",
     "ый ий ой ей ай яй уй", 0x0400, 0x04FF},
    {"greek", "", "από για γιατί δεν είναι η και με να ο οι πότε πού πώς σε τα την της τι το του",
     "", 0x0370, 0x03FF},
    {"arabic", "", "أين إلى أن على عن في كيف لماذا ما ماذا متى من هل هو هي", "", 0x0600, 0x06FF},
    {"hindi", "", "और कब कहाँ का की के कैसे को क्या क्यों पर में से है हैं", "", 0x0900, 0x097F},
    {"tamil", "", "", "", 0x0B80, 0x0BFF},
    {"armenian", "", "", "", 0x0530, 0x058F},
});
static_assert(kLanguages.size() <= kNoLanguage);

}  // namespace

std::span<const Language> languages() {
  return kLanguages;
}

std::optional<LanguageId> language_of_script(std::string_view word) {
  const char32_t letter = word.empty() ? 0 : decode_utf8(word, 0).code_point;
  if (letter < 0x80) return std::nullopt;
  for (std::size_t id = 0; id < kLanguages.size(); ++id) {
    if (kLanguages[id].first_letter <= letter && letter <= kLanguages[id].last_letter) {
      return static_cast<LanguageId>(id);
    }
  }
  return std::nullopt;
}

LanguageSet stop_word_in(std::string_view word) {
  static const auto kSets = [] {
    std::unordered_map<std::string, LanguageSet> sets;
    for (std::size_t id = 0; id < kLanguages.size(); ++id) {
      for (const std::string_view list : {kLanguages[id].markers, kLanguages[id].stop_words}) {
        const std::string folded = fold_for_search(list);
        for (const std::string_view listed : split_words(folded)) {
          sets[std::string(listed)] |= only_language(static_cast<LanguageId>(id));
        }
      }
    }
    return sets;
  }();
  const auto found = kSets.find(std::string(word));
  return found == kSets.end() ? 0 : found->second;
}

}  // namespace vc::notes
