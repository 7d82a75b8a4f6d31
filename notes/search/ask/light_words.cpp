#include "notes/search/ask/light_words.h"

#include <algorithm>
#include <array>
#include <set>
#include <string>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/words/folded_text.h"

namespace vc::notes {
namespace {

struct LightWords {
  std::string_view algorithm;  // of the language
  std::string_view words;
};

// Quantifiers, pronouns, prepositions, adverbs of degree, and verbs that only carry a question.
constexpr auto kLightWords = std::to_array<LightWords>({
    {"english",
     "above after again all already also always another anyone because before below between both "
     "different don doesn didn done down during each either else even ever every everything few "
     "get gets go goes got here isn just know let like made make many may might mine more most "
     "much "
     "must myself need no nor not off often once one only other others out over own please "
     "possible "
     "really said same say several somebody someone something still tell thing things through too "
     "under until up use used using very want way ways whether while within without"},
    {"german",
     "alle allen alles andere anderen anderer bekomme bekommen bitte dann dieser diese dieses doch "
     "durch eigene eigenen eines etwas ganz geht immer jede jeder jedes kein keine können mache "
     "machen mehr mehrere meinem meiner möchte möglich möglichkeit muss noch nur ohne schon sehr "
     "soll so unter verschiedene viel viele vom vor weil wenn wieder will wurde"},
    {"french",
     "après aussi autre autres avant avoir cet chaque chez chose comme déjà depuis différents dois "
     "doit encore entre était été être faire fait façon leur leurs même moins moyen peux plus "
     "plusieurs possible propre puis quelque sans si sous t tous tout toute toutes très veux"},
    {"spanish",
     "algo algún alguna antes cada cosa debo desde después distintos entre esto forma hacer hago "
     "hasta manera más menos mismo mucho muy no otra otras otro otros posible propia propio puede "
     "pueden quiero ser si sin solo también tener tengo tiene todas todo todos varias varios ya"},
    {"portuguese",
     "algo algum alguma antes até cada coisa depois devo entre esta este fazer faço forma isso já "
     "mais maneira menos mesmo muito outra outras outro outros pode possível quero sem ser só tem "
     "tenho ter todas todo todos tudo várias vários"},
    {"italian",
     "altra altre altri altro anche avere devo dopo essere faccio fare già meno modo molto ogni "
     "più "
     "possibile prima può qualche qualcosa quello questa questo se senza solo tra tutte tutti "
     "tutto "
     "voglio"},
    {"dutch",
     "al alle alles als andere doe doen eigen elke geen hebben iets krijg kunnen maak maken manier "
     "meer moet mogelijk na nog tussen uit veel wil worden wordt zonder"},
    {"russian",
     "без более будет быть весь все всех дать делать для другие другими других другой еще может "
     "можно могу надо нет несколько нужно один после перед очень разных свой свои свою сделать "
     "способ также только уже хочу чтобы этот эти которую который которые"},
});

constexpr std::string_view kLightPairs =
    "如何 可以 有没 没有 哪里 哪些 是否 办法 一个 其他 自己 能否 方法 "
    "어떻 떻게 나요 려면 니까 있나 무엇 언제 어디 다른 방법";
// A pair with one of these lies across the edge of a word.
constexpr std::string_view kParticles = "的 了 吗 嗎 呢 吧 么 麼 怎 我 你 を は の が に へ";

bool is_hiragana(char32_t character) {
  return character >= 0x3041 && character <= 0x309F;
}

}  // namespace

bool is_light_word(std::string_view word, LanguageId language) {
  static const auto kSets = [] {
    std::array<std::set<std::string, std::less<>>, kNoLanguage + 1> sets;
    for (std::size_t id = 0; id < languages().size(); ++id) {
      for (const LightWords& row : kLightWords) {
        const char* const algorithm = languages()[id].algorithm;
        if (algorithm == nullptr || row.algorithm != algorithm) continue;
        const std::string folded = fold_for_search(row.words);
        for (const std::string_view listed : split_words(folded)) sets[id].emplace(listed);
      }
    }
    return sets;
  }();
  return kSets[language_of_script(word).value_or(language)].contains(word);
}

bool is_light_pair(std::string_view pair) {
  static const std::string kPairs = fold_for_search(kLightPairs);
  static const std::string kSingles = fold_for_search(kParticles);
  const Utf8Char first = decode_utf8(pair, 0);
  if (contains(kSingles, pair.substr(0, first.size))) return true;
  const std::string_view second = pair.substr(first.size);
  if (second.empty()) return false;
  // Japanese spells its grammar in hiragana.
  return contains(kPairs, pair) || contains(kSingles, second) ||
         (is_hiragana(first.code_point) && is_hiragana(decode_utf8(second, 0).code_point));
}

}  // namespace vc::notes
