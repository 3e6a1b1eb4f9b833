#include "fuzz/family.hpp"
#include "soundrose/io/take_list.hpp"

namespace soundrose::fuzz {
namespace {

std::vector<std::string> seeds() {
  return {
      "file,tilt_deg,turn_deg,sitting,phoneme,repeat,reference_channel,start_s,end_s\na.wav,-45,0,front,\"/a/"
      "\",1,25,0.5,2\n",
      "channel;frequency_hz;correction_db\r\n1;500;0,5\r\n1;1000;-1\r\n2;500;0\r\n",
      "channel\tsensitivity_db\n1\t-40\n"};
}

void read_lists(std::string_view bytes) {
  Warnings warnings;
  or_refuse([&] { write_take_list(read_take_list(bytes, warnings)); });
  or_refuse([&] { read_calibration(bytes); });
}

const bool registered = register_family("lists", {seeds, read_lists});

}  // namespace
}  // namespace soundrose::fuzz
