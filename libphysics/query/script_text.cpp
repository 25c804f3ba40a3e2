// Reading and writing a script.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "datscope/physics/script.hpp"
#include "libdat/support/text.hpp"

namespace datscope {
namespace {

constexpr double max_turn_degrees = 3600;
constexpr double max_travel_metres = 10'000;

struct ScriptWord {
    std::string text;          ///< In lower case, and a number with a decimal point.
    std::size_t position = 0;  ///< Of its first character, from 1.
    std::optional<double> number{};

    bool is(std::initializer_list<std::string_view> words) const { return std::ranges::count(words, text) > 0; }
};

bool is_digit_at(std::string_view text, std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

/// A unit that is written against its number, as in "5m", becomes a word of its own.
void add_script_word(std::vector<ScriptWord>& words, std::string text, std::size_t position) {
    const char* first = text.data() + (text.starts_with('+') ? 1 : 0);
    double number = 0;
    const auto [end, error] = std::from_chars(first, text.data() + text.size(), number);
    const auto length = static_cast<std::size_t>(end - text.data());
    if (error != std::errc() || !std::isfinite(number)) {
        words.push_back({std::move(text), position});
        return;
    }
    words.push_back({text.substr(0, length), position, number});
    if (length < text.size()) words.push_back({text.substr(length), position + length});
}

/// The words of each action. None is empty.
std::vector<std::vector<ScriptWord>> split_script(std::string_view given) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string text = lower_case(given.substr(given.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (text[at] == ',' && is_digit_at(text, at - 1) && is_digit_at(text, at + 1)) text[at] = '.';
    }
    std::vector<std::vector<ScriptWord>> actions(1);
    for (std::size_t at = 0; at < text.size() && actions.size() <= Script::max_actions + 1;) {
        const std::size_t end = std::min(text.find_first_of(" \t;,\r\n", at), text.size());
        const std::string word = text.substr(at, end - at);
        if (!word.empty() && word != "then" && word != "and") add_script_word(actions.back(), word, at + 1);
        const bool ends_action = word == "then" || (end < text.size() && text[end] != ' ' && text[end] != '\t');
        if (ends_action && !actions.back().empty()) actions.emplace_back();
        at = end + 1;
    }
    if (actions.back().empty()) actions.pop_back();
    return actions;
}

/// Reads one action. It keeps the first fault, so there is one check, at the end.
class ActionReader {
public:
    explicit ActionReader(const std::vector<ScriptWord>& words) : words_(words) {}

    Result<Action> read(const HeldKeys& held) {
        const ScriptWord& verb = words_.front();
        Action action;
        if (take({"turn"})) {
            action = read_turn();
        } else if (take({"jump"})) {
            action = read_jump(held);
        } else if (take({"wait"})) {
            action = read_wait();
        } else if (verb.is({"run", "walk", "forward", "back", "backward", "backwards", "left", "right", "sidestep",
                            "strafe"})) {
            action = read_move();
        } else {
            reject(
                verb,
                "is not understood; an action starts with run, walk, back, left, right, sidestep, turn, jump or wait");
        }
        if (fault_) return failure(*fault_);
        return action;
    }

private:
    Action read_move() {
        const bool sidesteps = take({"sidestep", "strafe"});
        Action action{ActionKind::hold};
        const ScriptWord* amount = nullptr;
        while (goes_on()) {
            if (take_number(amount)) {
                if (take({"m", "metre", "metres", "meter", "meters"})) {
                    action.kind = ActionKind::travel;
                } else {
                    take_seconds();
                }
            } else if (take({"turning"})) {
                action.keys.clockwise = take_side();
                if (action.keys.clockwise == 0) reject(words_[next_ - 1], "needs left or right after it");
            } else if (!take_key(action.keys) && !take({"for"})) {
                reject_next("seconds, metres such as 5m, forward, back, left, right, walk, or turning left or right");
            }
        }
        if (sidesteps && action.keys.right == 0) reject(words_.front(), "needs left or right");
        if (action.keys.right == 0 && action.keys.forward == 0) action.keys.forward = 1;
        if (amount == nullptr)
            reject(words_.front(), "needs its seconds, as in \"run 3\", or its metres, as in \"run 10m\"");
        action.amount = action.kind == ActionKind::travel ? within(amount, 0, max_travel_metres, "metres")
                                                          : within(amount, 0, Script::max_seconds, "seconds");
        return action;
    }

    Action read_turn() {
        Action action{ActionKind::turn};
        const ScriptWord* amount = nullptr;
        std::int8_t side = 0;
        bool round = false;
        while (goes_on()) {
            if (take_number(amount)) {
                take({"deg", "degree", "degrees", "\xC2\xB0"});
            } else if (side == 0 && words_[next_].is({"left", "right"})) {
                side = take_side();
            } else if (take({"round", "around"})) {
                round = true;
            } else if (!take_gait(action.keys)) {
                reject_next("degrees clockwise, left, right, round or walking");
            }
        }
        if (amount == nullptr && side == 0 && !round)
            reject(words_.front(), "needs degrees clockwise, left, right or round");
        action.amount = round ? 180 : 90;
        if (amount != nullptr)
            action.amount = within(amount, side == 0 ? -max_turn_degrees : 0, max_turn_degrees, "degrees");
        if (side < 0) action.amount = -action.amount;
        return action;
    }

    Action read_jump(const HeldKeys& held) {
        Action action{ActionKind::jump, 1};
        const ScriptWord* amount = nullptr;
        bool is_percent = false;
        bool is_upward = false;
        while (goes_on()) {
            if (take_number(amount)) {
                is_percent = take({"%"});
            } else if (take({"up"})) {
                is_upward = true;
                action.kind = ActionKind::standing_jump;
            } else if (take_key(action.keys)) {
                action.kind = ActionKind::standing_jump;
            } else {
                reject_next("a power up to 1, up, forward, back, left, right or walk");
            }
        }
        if (amount != nullptr) {
            action.amount = is_percent ? within(amount, 100 * least_jump_power, 100, "percent of full power") / 100
                                       : within(amount, least_jump_power, 1, "of full power");
        }
        if (action.kind == ActionKind::jump) {
            action.keys = held;
        } else if (!is_upward && action.keys.right == 0 && action.keys.forward == 0) {
            action.keys.forward = 1;
        }
        return action;
    }

    Action read_wait() {
        const ScriptWord* amount = nullptr;
        while (goes_on()) {
            if (take_number(amount)) {
                take_seconds();
            } else if (!take({"for"}) && (amount != nullptr || !take({"until", "at", "rest"}))) {
                reject_next("seconds, or nothing to wait until the body is at rest");
            }
        }
        return amount != nullptr ? Action{ActionKind::hold, within(amount, 0, Script::max_seconds, "seconds")}
                                 : Action();
    }

    bool goes_on() const { return !fault_ && next_ < words_.size(); }

    bool take(std::initializer_list<std::string_view> any) {
        const bool found = goes_on() && words_[next_].is(any);
        next_ += found ? 1 : 0;
        return found;
    }

    void take_seconds() { take({"s", "sec", "secs", "second", "seconds"}); }

    std::int8_t take_side() { return static_cast<std::int8_t>(take({"left"}) ? -1 : take({"right"}) ? 1 : 0); }

    bool take_number(const ScriptWord*& amount) {
        if (!words_[next_].number) return false;
        if (amount != nullptr) reject(words_[next_], "is a second number in one action; put \";\" between actions");
        amount = &words_[next_++];
        return true;
    }

    /// Only one word of an action gives its gait, so that "run 1 walk" is not quietly a walk.
    bool take_gait(HeldKeys& keys) {
        if (has_gait_) return false;
        keys.walking = take({"walk", "walking"});
        has_gait_ = keys.walking || take({"run", "running"});
        return has_gait_;
    }

    bool take_key(HeldKeys& keys) {
        if (keys.forward == 0) {
            keys.forward = static_cast<std::int8_t>(take({"forward", "forwards", "ahead"})    ? 1
                                                    : take({"back", "backward", "backwards"}) ? -1
                                                                                              : 0);
            if (keys.forward != 0) return true;
        }
        if (keys.right == 0) {
            keys.right = take_side();
            if (keys.right != 0) return true;
        }
        return take_gait(keys);
    }

    double within(const ScriptWord* amount, double least, double most, std::string_view unit) {
        if (amount == nullptr) return 0;
        if (*amount->number < least || *amount->number > most)
            reject(*amount, fmt::format("is out of range; give {:g} to {:g} {}", least, most, unit));
        return *amount->number;
    }

    void reject_next(std::string_view takes) {
        reject(words_[next_],
               fmt::format("is not understood there; \"{}\" takes {}, each once, and \";\" starts the next action",
                           words_.front().text, takes));
    }

    void reject(const ScriptWord& word, std::string_view complaint) {
        if (fault_) return;
        fault_ = Problem{Cause::bad_input,
                         fmt::format("at character {}, \"{}\" {}", word.position, excerpt(word.text), complaint)};
    }

    const std::vector<ScriptWord>& words_;
    std::size_t next_ = 0;
    bool has_gait_ = false;
    std::optional<Problem> fault_;
};

/// " forward left"
std::string direction_words(const HeldKeys& keys) {
    const std::string along = keys.forward > 0 ? " forward" : keys.forward < 0 ? " back" : "";
    return along + (keys.right > 0 ? " right" : keys.right < 0 ? " left" : "");
}

std::string move_words(const Action& action) {
    const HeldKeys& keys = action.keys;
    const std::string way = direction_words(keys);
    if (way.empty()) return fmt::format("wait {}", action.amount);
    std::string words = (keys.walking ? "walk" : "run") + (way == " forward" ? "" : way);
    if (words == "run back") words = "back";
    return fmt::format("{} {}{}{}", words, action.amount, action.kind == ActionKind::travel ? "m" : "",
                       keys.clockwise > 0   ? " turning right"
                       : keys.clockwise < 0 ? " turning left"
                                            : "");
}

}  // namespace

Result<Script> parse_script(std::string_view text) {
    const std::vector<std::vector<ScriptWord>> actions = split_script(text);
    if (actions.empty())
        return failure(Cause::bad_input, "the script is empty; write one such as \"run 3; jump 0.8; wait\"");
    if (actions.size() > Script::max_actions)
        return failure(Cause::over_limit, fmt::format("the script has more than {} actions", Script::max_actions));
    Script script;
    HeldKeys held;
    for (const std::vector<ScriptWord>& words : actions) {
        const Result<Action> action = ActionReader(words).read(held);
        if (!action) return failure(action.error());
        held = action->kind == ActionKind::turn ? HeldKeys() : action->keys;
        script.actions.push_back(*action);
    }
    return script;
}

std::string to_string(const Action& action) {
    const char* gait = action.keys.walking ? " walking" : "";
    switch (action.kind) {
        case ActionKind::hold:
        case ActionKind::travel: return move_words(action);
        case ActionKind::turn: return fmt::format("turn {}{}", action.amount, gait);
        case ActionKind::jump: return fmt::format("jump {}", action.amount);
        case ActionKind::rest: return "wait";
        case ActionKind::standing_jump: break;
    }
    const std::string way = direction_words(action.keys);
    return fmt::format("jump {}{}{}", action.amount, way.empty() ? " up" : way, gait);
}

std::string to_string(const Script& script) {
    return joined(script.actions, "; ");
}

}  // namespace datscope
