#include "ui/app/lessons.hpp"

namespace soundrose::ui {
namespace {

Knob degree(double value, double highest) {
  return {value, "Degree", {0, highest}, "The highest degree of the harmonics."};
}
Knob lambda(double value) {
  return {value, "Lambda", {1e-4, 1e3, 0.1, "", true}, "How strongly roughness is penalised."};
}
Knob band(double value) { return {value, "Band", {125, 8000, std::log10(2), " Hz", true}, "The centre of the band."}; }
Knob gap(double value) {
  return {value, "Lowest microphone", {-90, -20, 5, "°"}, "The elevation below which nothing is measured."};
}
Knob azimuth(double value) {
  return {value, "Talker's azimuth", {-90, 90, 1, "°"}, "0° is the front, and 90° the left."};
}
Knob spacing(double value) {
  return {value, "Spacing", {2, 30, 0.5, " cm"}, "The distance between the two microphones."};
}
Knob frequency(double value, std::string label = "Frequency") {
  return {value, std::move(label), {200, 8000, 50, " Hz"}, "Higher tones have shorter waves."};
}
Knob snr(double value) {
  return {value, "Voice over noise", {-10, 40, 1, " dB"}, "How much louder the voice is than a fan."};
}
Knob reverberation(double value) {
  return {value, "Reverberation time", {0, 1.5, 0.05, " s"}, "How long the room rings."};
}

std::vector<Lesson> directivity_lessons() {
  return {
      {"Spherical harmonics",
       "The shapes that every balloon is built from.",
       {{Exhibit::one_harmonic,
         "Just as a sound is a sum of sine waves, a pattern on a sphere is a sum of spherical harmonics. This is one "
         "of them. Its grey lobes are negative.",
         "Raise the degree: the lobes get narrower. The order moves them from rings (0) to slices (as high as the "
         "degree).",
         {degree(2, 8), {1, "Order", {-8, 8}, "From minus the degree to the degree."}}},
        {Exhibit::truncation,
         "Keeping the harmonics up to some degree gives a smoothed copy of a directivity.",
         "Degree 0 is a ball, and degree 1 leans it forward. Find the degree at which you can no longer tell the two "
         "apart.",
         {degree(1, 20), {1000}}},
        {Exhibit::truncation,
         "Short waves are scattered by the head and the shoulders into finer patterns.",
         "Raise the band. A degree that was plenty at 250 Hz misses the ripples at 2 kHz.",
         {degree(4, 20), band(250)}}}},
      {"The false lobe",
       "Why a plain fit explodes where no microphone stood.",
       {{Exhibit::polar_gap,
         "No microphone can stand under a seated talker. These simulated points have 0.5 dB of noise, and least "
         "squares fits them and nothing else.",
         "Raise the degree past 8. The error among the points stays small, while a lobe that nobody measured grows in "
         "the gap.",
         {degree(5, 14), {-45}, {0}}},
        {Exhibit::polar_gap,
         "Some sums of harmonics are nearly zero at every microphone and huge in the gap. The noise decides how much "
         "of them the fit takes.",
         "Close the gap, and the lobe goes. The wider the gap, the lower the degree at which it appears.",
         {degree(11, 14), gap(-45), {0}}},
        {Exhibit::polar_gap,
         "A penalty on roughness makes those sums expensive.",
         "Raise lambda. Even a little of it removes the lobe, and hardly changes the fit among the points.",
         {{12}, gap(-45), lambda(1e-4)}}}},
      {"Lambda and the L-curve",
       "How much to smooth, judged from the data alone.",
       {{Exhibit::l_curve,
         "Each lambda trades the misfit at the points against the roughness of the balloon. Together they trace the "
         "L-curve.",
         "Slide lambda from end to end. On the upright the balloon follows the noise, and on the foot it shrinks to a "
         "ball. The error is least near the corner.",
         {lambda(1e-3), {1}}},
        {Exhibit::l_curve,
         "The corner is where less smoothing stops buying a better fit.",
         "Add noise, and watch the corner move to a larger lambda. No one lambda suits every measurement.",
         {lambda(0.5), {0.3, "Noise", {0.1, 3, 0.1, " dB"}, "The scatter of the simulated levels."}}}}},
      {"Weights and the reference",
       "What a fit assumes where it cannot know.",
       {{Exhibit::weightings,
         "Plain weights penalise every harmonic alike, so they pull the gap towards silence. Smooth weights penalise "
         "fine detail most.",
         "Raise the degree, and look under the talker. The plain fit breaks into lobes, and the smooth one does not.",
         {degree(6, 25), lambda(0.5)}},
        {Exhibit::reference,
         "With a reference, the penalty is on the difference from a known directivity, so the gap takes that shape.",
         "Change the band and lambda. Among the points both fits agree; in the gap only one knows about the body's "
         "shadow.",
         {lambda(1), band(2000), {0}}},
        {Exhibit::reference,
         "A reference is an assumption, and it can be wrong.",
         "Tilt the reference, as if it came from another source. Soon the fit is better off without it.",
         {{1}, {2000}, {0, "Reference's tilt", {0, 180, 5, "°"}, "How far the reference is turned upwards."}}}}},
      {"Coherence and SNR",
       "How a reference microphone tells signal from noise.",
       {{Exhibit::coherence,
         "Coherence is the share of a microphone's power that the reference microphone explains. The rest is noise, so "
         "it gives the SNR at every frequency.",
         "Turn the voice down. The coherence falls first where the voice is weak, and holds longest at its peaks.",
         {snr(20), {4}}},
        {Exhibit::coherence,
         "Coherence is an average over frames, and a single frame always explains itself.",
         "Shorten the take. Where there is only noise, the coherence and the SNR rise although nothing has improved.",
         {snr(-10), {6, "Length of the take", {0.6, 8, 0.2, " s"}, "A longer take has more frames to average."}}}}},
  };
}

std::vector<Lesson> localization_lessons() {
  return {
      {"Delays and aliasing",
       "What two microphones can and cannot tell.",
       {{Exhibit::two_waveforms,
         "Sound from the side reaches one microphone before the other. That delay is all that a pair knows about "
         "direction.",
         "Move the talker. The delay is zero in front, and changes least at the sides.",
         {azimuth(30), spacing(10), {800}}},
        {Exhibit::one_tone,
         "A tone gives the delay only up to whole periods. And front and back always give the same delay.",
         "Raise the frequency. The lobes narrow, and once half a wave fits between the microphones, false ones appear.",
         {azimuth(30), spacing(10), frequency(800)}},
        {Exhibit::many_tones,
         "False lobes stand in different places at each frequency, and the true one does not move.",
         "Raise the highest frequency. Summed over a band, the false lobes wash out and the true one sharpens.",
         {azimuth(30), spacing(10), frequency(1000, "Highest frequency")}}}},
      {"Why a corner fools SRP-PHAT",
       "Loudest is not the same as first.",
       {{Exhibit::room,
         "With no reflections, every method finds the talker. The room and the voice are simulated.",
         "Drag the talker about, and then raise the reverberation time. SRP-PHAT and MUSIC start to stray.",
         {{30}, reverberation(0)}},
        {Exhibit::room,
         "In a corner, the walls behind the array return the sound almost as strong as it came. A talker who faces a "
         "wall makes its echo the louder.",
         "Turn the talker by its small handle. SRP-PHAT follows the power; first arrival listens only to the moment "
         "before the echoes come.",
         {{30}, reverberation(0.6)}},
        {Exhibit::room,
         "A steady noise is there all the time, and the voice only now and then.",
         "Turn the voice down. SRP-PHAT swings to the fan. First arrival has learnt it, and listens past it.",
         {snr(15), {0.4}}}}},
      {"What the body adds",
       "A device's own shape is a clue.",
       {{Exhibit::shadow,
         "In the free field a microphone hears all directions alike. On the front of a screen, sound from the front "
         "piles up, and sound from behind is shaded. This is a solved model.",
         "Raise the frequency. Once the waves are shorter than the screen is wide, the level itself tells front from "
         "back.",
         {frequency(300)}},
        {Exhibit::likeness,
         "A localizer compares what it hears with a dictionary. Here the microphones are on the screen, and only one "
         "dictionary knows it.",
         "Walk the talker round to the back. The sound has to bend round the edges, so the free field's dictionary "
         "matches poorly, and points the wrong way.",
         {frequency(4000, "Highest frequency"),
          {20, "Talker's azimuth", {-180, 180, 5, "°"}, "0° is in front of the screen."}}}}},
  };
}

}  // namespace

const std::vector<Lesson>& lessons() {
  static const std::vector<Lesson> all = [] {
    std::vector<Lesson> list = directivity_lessons();
    std::ranges::move(localization_lessons(), std::back_inserter(list));
    return list;
  }();
  return all;
}

}  // namespace soundrose::ui
