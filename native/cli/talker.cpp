#include "soundrose/scatter/talker.hpp"

#include "cli/inputs.hpp"
#include "cli/progress_line.hpp"
#include "soundrose/scatter/talker_model.hpp"

namespace soundrose::cli {
namespace {

struct Talker {
  std::string phoneme = "average";
  std::string output;
  bool sphere = false;
  bool fresh = false;
  bool packed = false;

  void declare(Command& command) {
    command.option("-o,--output", "FILE", output, "The table to write, or - for standard output").required();
    std::vector<std::string> names{"average", "all"};
    for (const Opening& opening : talker_openings) names.emplace_back(opening.phoneme);
    command.option("--phoneme", "", phoneme, "Which pattern to write").one_of(names);
    command.flag("--sphere", sphere, "Write the textbook model instead: a cap on a bare sphere");
    command.flag("--fresh", fresh, "Solve it again, in place of the built-in result");
    command.flag("--packed", packed, "Write every phoneme in the compact form that is built in");
  }

  void run() const {
    if (sphere && (fresh || packed || phoneme != "average"))
      throw UsageError("--sphere goes with no other flag but -o.");
    std::vector<TalkerPhoneme> talker;
    if (sphere) {
      talker = {{"modelled sphere", sphere_talker()}};
    } else {
      talker = fresh ? solve_talker(progress_line("solving the talker")) : modelled_talker();
    }
    Files().write(output, packed ? pack_talker(talker) : write_table(chosen(talker)));
  }

  [[nodiscard]] std::vector<Pattern> chosen(const std::vector<TalkerPhoneme>& talker) const {
    std::vector<Pattern> patterns;
    for (const auto& [name, balloon] : talker) {
      if (!sphere && phoneme != "all" && !name.ends_with(" " + phoneme)) continue;
      Warnings none;
      patterns.push_back(sample(balloon, five_degree_grid(), none));
      patterns.back().name = name;
    }
    return patterns;
  }
};

const bool talker_registered = register_command<Talker>("talker", "Write the modelled talker's directivity");

}  // namespace
}  // namespace soundrose::cli
